"""The sentences in which a paper may state a main finding, and where each stands."""

from bisect import bisect_right
from typing import Literal, NamedTuple, get_args

import regex

from citeloom_domain.parsed import ParsedDocument
from citeloom_extractor.claims.cues import OWN_VOICE, REPORTS
from citeloom_extractor.paper.context import PaperContext

Place = Literal["abstract", "conclusion", "discussion", "introduction", "body"]
_CONCLUSION = regex.compile(r"(?i)conclu|^summary")
_DISCUSSION = regex.compile(r"(?i)^(?:general )?discussion")
_INTRODUCTION = regex.compile(r"(?i)introduction|contribution")
_NO_FINDINGS = regex.compile(
    r"(?i)related|background|prior work|preliminar|method|set-?up|acknowledg|references|limitation|^future|funding"
)
_BULLET = regex.compile(r"(?:[•·∙▪*–-]|\(?(?:\d|[ivx]{1,3})[.)]) +")
_WHOLE_SENTENCE = regex.compile(r"(?:[\p{Lu}\d“\"]|\p{Ll}+\p{Lu}).*[.!][”\")]?", regex.DOTALL)
_SHORTEST, _LONGEST = 35, 700
# More than any summary has, which bounds the work on a book.
_MAX_SENTENCES = 200


class PlacedSentence(NamedTuple):
    start: int
    end: int
    text: str
    place: Place
    # Whether it says "we" or "our", or names the paper's method.
    is_own: bool


def sentences_by_place(paper: PaperContext) -> dict[Place, list[PlacedSentence]]:
    parsed, text = paper.parsed, paper.roles.text
    paragraphs = [block for block in parsed.blocks if block.kind == "paragraph"]
    paragraph_starts = [block.start for block in paragraphs]
    section_starts, section_places = [section.start for section in parsed.sections], _section_places(parsed)
    abstract = parsed.header.abstract or (0, 0)
    found: dict[Place, list[PlacedSentence]] = {place: [] for place in get_args(Place)}
    own = [named.name for named in paper.own_methods[:1]]
    for start, end in paper.roles.sentences:
        paragraph = bisect_right(paragraph_starts, start) - 1
        if paragraph < 0 or end > paragraphs[paragraph].end:
            continue
        place = section_places[bisect_right(section_starts, start)]
        if abstract[0] < end <= abstract[1]:
            place, start = "abstract", max(start, abstract[0])
        if bullet := _BULLET.match(text, start, end):
            start = bullet.end()
        is_whole = _SHORTEST <= end - start <= _LONGEST and _WHOLE_SENTENCE.fullmatch(text, start, end)
        if place and is_whole and len(found[place]) < _MAX_SENTENCES:
            words = text[start:end]
            is_own = any(name in words for name in own) or bool(OWN_VOICE.search(words))
            found[place].append(PlacedSentence(start, end, words, place, is_own))
    found["abstract"] = _after_background(found["abstract"])
    # The rest of an introduction is about others' work.
    found["introduction"] = [each for each in found["introduction"] if each.is_own]
    return found


def _section_places(parsed: ParsedDocument) -> list[Place | None]:
    """The first is for the text before any heading. A subsection of the methods holds no findings either."""
    places: list[Place | None] = [None if parsed.sections else "body"]
    for section in parsed.sections:
        if section.appendix or (_NO_FINDINGS.search(section.title) and not _CONCLUSION.search(section.title)):
            places.append(None)
        elif section.parent is not None and section.parent + 1 < len(places):
            places.append(places[section.parent + 1])
        elif _CONCLUSION.search(section.title):
            places.append("conclusion")
        elif _DISCUSSION.search(section.title):
            places.append("discussion")
        else:
            places.append("introduction" if _INTRODUCTION.search(section.title) else "body")
    return places


def _after_background(abstract: list[PlacedSentence]) -> list[PlacedSentence]:
    """An abstract opens with what was known, and then turns to the paper's own work."""
    turn = next((index for index, each in enumerate(abstract) if each.is_own or REPORTS.search(each.text)), 1)
    return abstract[turn if len(abstract) > 1 else 0 :]
