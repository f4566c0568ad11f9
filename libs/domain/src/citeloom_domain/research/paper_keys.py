"""The keys by which a header or a reference names a paper. Two records that share a key name the same one."""

from typing import NamedTuple

import regex

from citeloom_domain.ids import digest
from citeloom_domain.parsed import ParsedDocument, Reference
from citeloom_domain.research.works import corrected_title
from citeloom_domain.text.names import plain_name

PAPER_PREFIX = "paper_"
# A script with no spaces has about two characters to a word.
_WORD = regex.compile(r"\p{Han}{1,2}|[\p{L}\p{M}\d]+")
_GENERIC_WORD = regex.compile(
    r"a|an|and|the|of|for|to|in|on|\d+|supplementa\w+|supporting|materials?|information|appendix|paper|article"
    r"|authors?|response|reply|reviewers?|letter|editors?|editorial|erratum|correction|untitled|document|draft"
    r"|technical|annual|report|lecture|notes?|chapter|part|introduction|personal|private|communication",
    regex.IGNORECASE,
)
# A title with fewer words of its own may belong to several works.
_MIN_TELLING_WORDS = 3


class PaperKeys(NamedTuple):
    """From the surest to the least sure. Each is hashed, because an indexed value must be short."""

    doi_key: str | None
    arxiv_key: str | None
    # The title with the first author. A record that lacks them has a key that is its own alone.
    own_key: str
    title_key: str | None

    def present(self) -> list[str]:
        return [key for key in dict.fromkeys(self) if key]


def paper_id(key: str) -> str:
    """A paper's id holds one of its keys, so the id still leads to it after a stub has become a library paper."""
    return PAPER_PREFIX + key


def keys_of_document(source_id: str, parsed: ParsedDocument) -> PaperKeys:
    """Documents with one `own_key` are one paper, so that takes a telling title and an author."""
    header, title = parsed.header, parsed.title or ""
    authors = [author.name for author in header.authors]
    is_known = authors and _is_telling(title)
    own_key = _work_key(title, authors) if is_known else digest("source", source_id)
    if is_known and corrected_title(title) is not None:
        # A paper may be corrected twice under one title, and both corrections count.
        own_key = digest(own_key, header.doi, header.date or parsed.year)
    return PaperKeys(*_id_keys(header.doi, header.arxiv_id), own_key, title_key(title, authors))


def keys_of_reference(source_id: str, reference: Reference) -> PaperKeys:
    title, authors = reference.title or "", reference.authors
    if authors and _telling_words(title):
        own_key = _work_key(title, authors)
    elif authors and reference.year and reference.venue:
        place = plain_name(reference.venue), reference.locator
        own_key = digest("untitled", _family_name(authors[0]), reference.year, *place)
    else:
        own_key = digest("entry", source_id, reference.start)
    return PaperKeys(*_id_keys(reference.doi, reference.arxiv_id), own_key, title_key(title, authors))


def author_key(authors: list[str]) -> str | None:
    """Titles are compared loosely only among the records of one first author."""
    return digest("author", _family_name(authors[0]), _letters(authors[0])[:1]) if authors else None


def family_names(authors: list[str]) -> list[str]:
    return [_family_name(name) for name in authors]


def _id_keys(doi: str | None, arxiv_id: str | None) -> tuple[str | None, str | None]:
    return digest("doi", doi) if doi else None, digest("arxiv", arxiv_id) if arxiv_id else None


def title_key(title: str, authors: list[str]) -> str | None:
    if _is_telling(title):
        return digest("title", _letters(title))
    return _work_key(title, authors) if authors and _telling_words(title) else None


def _work_key(title: str, authors: list[str]) -> str:
    return digest("work", _letters(title), _family_name(authors[0]))


def _is_telling(title: str) -> bool:
    return _telling_words(title) >= _MIN_TELLING_WORDS


def _telling_words(title: str) -> int:
    return sum(not _GENERIC_WORD.fullmatch(word) for word in _WORD.findall(title))


def _letters(text: str) -> str:
    return plain_name(text.lower()).replace(" ", "")


def _family_name(name: str) -> str:
    return _letters(name.rpartition(" ")[2])
