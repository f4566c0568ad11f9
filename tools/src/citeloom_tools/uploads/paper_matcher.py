"""Finding the document that an entry describes, where the entry names no file."""

from collections import defaultdict
from collections.abc import Iterable

from rapidfuzz import fuzz

from citeloom import types
from citeloom_domain.research.catalogue import CatalogueEntry
from citeloom_domain.research.paper_keys import family_names
from citeloom_domain.text.names import plain_name

# Keys such as Oskeby2021 recur, so one counts only with a title that has at least this similarity, out of 100.
MIN_TITLE_SIMILARITY = 70
# A shorter title, such as "Introduction", must also have an author in common.
DISTINCTIVE_TITLE_WORDS = 4


class PaperMatcher:
    def __init__(self, papers: Iterable[types.PaperSummary]) -> None:
        self._papers: dict[tuple[str, str], list[types.PaperSummary]] = defaultdict(list)
        for paper in papers:
            keys = _keys(paper["doi"], paper["arxiv_id"], paper["title"], paper["citation_key"])
            for key in keys if paper["document_ids"] else ():
                self._papers[key].append(paper)

    def document_of(self, entry: CatalogueEntry) -> str | None:
        """By the most reliable key that matches exactly one paper."""
        for key in _keys(entry.doi, entry.arxiv_id, entry.title, entry.citation_key):
            papers = [paper for paper in self._papers.get(key, ()) if _is_confirmed(key[0], entry, paper)]
            if len(papers) == 1:
                return papers[0]["document_ids"][0]
        return None


def _keys(doi: str | None, arxiv_id: str | None, title: str | None, citation_key: str | None) -> list[tuple[str, str]]:
    keys = {"doi": doi, "arxiv": arxiv_id, "title": plain_name((title or "").lower()), "key": citation_key}
    return [(kind, value) for kind, value in keys.items() if value]


def _is_confirmed(kind: str, entry: CatalogueEntry, paper: types.PaperSummary) -> bool:
    if kind in ("doi", "arxiv"):
        return True
    ours = set(family_names([person.family for person in entry.authors]))
    theirs = set(family_names([author["name"] for author in paper["authors"]]))
    # A preprint and its published form differ in DOI, so only different authors rule a match out.
    if ours and theirs and not ours & theirs:
        return False
    if kind == "key":
        return fuzz.ratio((entry.title or "").lower(), (paper["title"] or "").lower()) >= MIN_TITLE_SIMILARITY
    return bool(ours & theirs) or len((entry.title or "").split()) >= DISTINCTIVE_TITLE_WORDS
