"""Finds papers in a text: by the start of a title or subtitle, or by first author and year."""

from collections.abc import Iterable, Iterator

import regex

from citeloom_domain.text.names import plain_name
from citeloom_domain.text.terms import terms
from citeloom_query_api.retrieval.names.subjects import LibraryName, LibraryPaper, paper_subject
from citeloom_query_api.retrieval.names.words import FUNCTION_WORDS, Word, content_terms, starts_sentence, words_of

# Fewer words in lower case, such as "question answering", are a subject rather than a title.
SHORTEST_PLAIN_START = 4
PAPER_WORDS = ("paper", "study", "article")
_PARTS = regex.compile(r"[:?] |\s[–—]\s|, (?=an? )")
_ARTICLE = regex.compile(r"(?i)^(?:an?|the) ")
_CITED = regex.compile(
    r"(?P<family>\p{L}[\p{L}'’-]+)(?P<others> et al\b\.?| (?:and|&) \p{Lu}\p{L}+)?(?:,? \(?(?P<year>(?:19|20)\d\d)\)?)?"
)


def find_titles(text: str, papers: Iterable[LibraryPaper]) -> list[LibraryName]:
    words = words_of(text)
    folded = [_fold(word.text) for word in words]
    found: dict[tuple[int, int], list[tuple[int, LibraryPaper]]] = {}
    for paper in papers:
        for rank, title in enumerate(_ways_to_start(paper.title)):
            for first, last in _runs(folded, title):
                if _names_it(text, words, first, last, title):
                    found.setdefault((words[first].start, words[last].end), []).append((min(rank, 1), paper))
    return [_name(text, extent, ranked) for extent, ranked in found.items()]


def _name(text: str, extent: tuple[int, int], ranked: list[tuple[int, LibraryPaper]]) -> LibraryName:
    """An erratum's title holds that of its paper, and the paper is meant."""
    best = min(rank for rank, _ in ranked)
    papers = {paper.id: paper for rank, paper in ranked if rank == best}
    return LibraryName(text[slice(*extent)], *extent, list(map(paper_subject, papers.values())))


def _fold(word: str) -> str:
    return "".join(terms(word))


def _ways_to_start(title: str) -> list[str]:
    """The whole title comes first."""
    rests = [title, *(title[part.end() :] for part in _PARTS.finditer(title))]
    return list(dict.fromkeys(way for rest in rests for way in (rest, _ARTICLE.sub("", rest))))


def _runs(folded: list[str], title: str) -> Iterator[tuple[int, int]]:
    """The first and last word of each stretch that the title starts with."""
    opening = words_of(title[:100])[:1]
    if not opening or _fold(opening[0].text) not in folded:
        return
    wanted = [_fold(word.text) for word in words_of(title)]
    for first in range(len(folded)):
        pairs = zip(folded[first:], wanted, strict=False)
        length = next((n for n, (ours, theirs) in enumerate(pairs) if ours != theirs), len(wanted))
        length = min(length, len(folded) - first)
        while length and folded[first + length - 1] in FUNCTION_WORDS and length < len(wanted):
            length -= 1
        if length:
            yield first, first + length - 1


def _names_it(text: str, words: list[Word], first: int, last: int, title: str) -> bool:
    """People mark a title by capitals, quotes or the word "paper". Unmarked, it has to be long."""
    run, written = words[first : last + 1], text[words[first].start : words[last].end]
    if not content_terms(written):
        return False
    is_quoted = text[: run[0].start].endswith(("“", '"', "‘", "'"))
    is_called_paper = any(word.text.lower() in PAPER_WORDS for word in words[last : last + 2])
    is_whole_part = len(run) == len(words_of(_PARTS.split(title)[0]))
    capitals = sum(word.text[0].isupper() and not starts_sentence(text, word.start) for word in run)
    is_capitalised = capitals >= 2 or (capitals == 1 and is_whole_part)
    is_long = len(run) >= SHORTEST_PLAIN_START - is_whole_part
    return is_quoted or is_called_paper or is_capitalised or is_long


def find_cited_forms(text: str, papers: Iterable[LibraryPaper]) -> list[LibraryName]:
    """As in "Oskeby et al." and "Oskeby 2019"."""
    forms = [match for match in _CITED.finditer(text) if match["year"] or "et al" in (match["others"] or "")]
    names = []
    for match in forms:
        own = [paper for paper in papers if _family_name(paper) == plain_name(match["family"])]
        # A preprint's year and a journal's often differ.
        dated = [paper for paper in own if str(paper.year) == match["year"]] or own
        if dated:
            names.append(LibraryName(match[0], *match.span(), list(map(paper_subject, dated))))
    return names


def _family_name(paper: LibraryPaper) -> str:
    return plain_name((paper.first_author or "").rpartition(" ")[2])


def described_by(leftover: list[str], papers: Iterable[LibraryPaper]) -> list[LibraryPaper]:
    """Those whose titles have every one of some terms, as in "the Welsh benchmark"."""
    return [paper for paper in papers if leftover and set(leftover) <= set(terms(paper.title))]
