"""The library as entries, each with a citation key of its own."""

import unicodedata
from itertools import count
from typing import NamedTuple

import regex

from citeloom_common.graph.store import Row, queries_beside
from citeloom_common.stores import Workspace
from citeloom_domain.research.catalogue import CatalogueEntry, Kind, Person
from citeloom_query_api.library.visibility import visible_rows

QUERIES = queries_beside(__file__)
UNTELLING_WORDS = ("a", "an", "the", "on", "of", "in", "to", "towards", "is", "are", "do", "does", "what", "how")
_MEETING = regex.compile(
    r"(?i)\b(?:proc(?:eedings|\.)|conference|workshop|symposium|meeting|advances in)|\b(?:19|20)\d\d\b"
)
_PREPRINTS = regex.compile(r"(?i)\b(?:\w*rxiv|corr|preprint)\b")
# "Ludwig van der Berg Jr.": the family name begins at the first word in lower case, or else is the last.
_NAME = regex.compile(r"(?P<given>.+?) (?P<family>(?:\p{Ll}\S* )*\S+?)(?:,? (?P<suffix>[JS]r\.?|II|III))?")
_NOT_IN_A_KEY = regex.compile(r"""[\s,{}()"#%'=\\~]""")


class Catalogue(NamedTuple):
    # In the order of their keys.
    by_paper: dict[str, CatalogueEntry]
    by_document: dict[str, CatalogueEntry]


async def read_catalogue(workspace: Workspace, *, in_library: bool = True) -> Catalogue:
    rows = await visible_rows(workspace, QUERIES["read_works"], in_library=in_library)
    entries = {row["paper"]["id"]: _entry_of(row["paper"], row["documents"]) for row in rows}
    _give_keys(list(entries.values()))
    return Catalogue(
        dict(sorted(entries.items(), key=lambda item: str(item[1].citation_key).casefold())),
        {document["id"]: entries[row["paper"]["id"]] for row in rows for document in row["documents"]},
    )


def _entry_of(paper: Row, documents: list[Row]) -> CatalogueEntry:
    """What was read from a file may break the rules for what a user sends, so it is not validated."""
    described = next((each for each in documents if each["entry_json"]), None)
    given = CatalogueEntry.model_validate_json(described["entry_json"]) if described else CatalogueEntry()
    people = {str(person): person for person in given.authors}
    authors = [people.get(name) or _person(name) for name in paper["authors"] or []]
    read = {name: paper[name] for name in ("title", "venue", "doi", "arxiv_id")}
    read |= {"authors": authors, "date": paper["date"] or (paper["year"] and str(paper["year"]))}
    # The header has the entry's fields and any later correction, unless another version speaks for the paper.
    is_in_header = described is None or described is documents[0]
    entry = given.model_copy(update={n: v for n, v in read.items() if v and (is_in_header or not getattr(given, n))})
    entry.title = entry.title or next((each["filename"] for each in documents), None)
    entry.kind = entry.kind or _kind_of(entry.venue)
    entry.collections = list(dict.fromkeys(name for each in documents for name in each["all_collections"] or []))
    entry.tags = list(dict.fromkeys(name for each in documents for name in each["all_tags"] or []))
    return entry


def _person(name: str) -> Person:
    parts = _NAME.fullmatch(name)
    return Person.model_construct(**(parts.groupdict() if parts else {"family": name}))


def _kind_of(venue: str | None) -> Kind:
    if not venue or _PREPRINTS.search(venue):
        return "article"
    return "paper-conference" if _MEETING.search(venue) else "article-journal"


def _give_keys(entries: list[CatalogueEntry]) -> None:
    """The user's own come first, so that none of theirs is ever taken by one that is made up."""
    taken: set[str] = set()
    for entry in sorted(entries, key=lambda entry: entry.citation_key is None):
        stem = _NOT_IN_A_KEY.sub("_", entry.citation_key) if entry.citation_key else _made_up_key(entry)
        numbered = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        entry.citation_key = next(key for key in numbered if key.casefold() not in taken)
        taken.add(entry.citation_key.casefold())


def _made_up_key(entry: CatalogueEntry) -> str:
    """As in oskeby2021quillnet."""
    words = [word for word in _ascii_words(entry.title or "") if word not in UNTELLING_WORDS]
    family = _ascii_words(entry.authors[0].family) if entry.authors else []
    return "".join([*family, str(entry.year or ""), *words[:1]]) or "untitled"


def _ascii_words(text: str) -> list[str]:
    return regex.findall(r"[a-z\d]+", unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower())
