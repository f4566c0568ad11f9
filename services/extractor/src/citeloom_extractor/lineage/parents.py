"""The methods that a paper's own methods are built on."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import regex

from citeloom_domain.parsed import Extent
from citeloom_domain.research.families import member_of
from citeloom_domain.text.names import plain_name
from citeloom_extractor.findings.own_work import FIRST_PERSON
from citeloom_extractor.lineage.cues import CUE_WORD, OTHER, OWN, LineageCue, cue_between
from citeloom_extractor.lineage.other_methods import OtherMethods
from citeloom_extractor.lineage.sections import PaperParts, Part
from citeloom_extractor.paper.context import PaperContext
from citeloom_extractor.paper.model import Named, PaperFindings
from citeloom_extractor.paper.roles import NameUse

_WHERE_WE_MEANS_THE_METHOD: tuple[Part, ...] = ("opening", "introduction", "method", "conclusion")
_IT = regex.compile(r"(?:It|The (?:model|method|system|approach))\b")
_OURS = regex.compile(rf"{FIRST_PERSON.pattern}|[Tt]he proposed")
_SHORTEST_NAMESAKE = 3
# Anything longer is a list or a table that was read as prose.
_LONGEST_SENTENCE = 800


class Parent(NamedTuple):
    child: Named
    parent: Named
    sentence: Extent
    origin: str


def find_parents(paper: PaperContext, findings: PaperFindings) -> list[Parent]:
    """Each with the first sentence that states it. A shared name is the evidence only where no sentence does."""
    if not findings.proposes:
        return []
    others = OtherMethods(paper, findings)
    namesakes = (found for child in findings.proposes if (found := _namesake(child, paper, others)))
    first: dict[tuple[str, str], Parent] = {}
    for found in (*_stated(findings.proposes[0], paper, others), *namesakes):
        if plain_name(found.parent.name) != plain_name(found.child.name):
            first.setdefault((found.child.name, plain_name(found.parent.name)), found)
    return list(first.values())


def _stated(chief: Named, paper: PaperContext, others: OtherMethods) -> Iterator[Parent]:
    text, parts = paper.roles.text, PaperParts(paper.parsed)
    for previous, sentence in pairwise([(0, 0), *paper.roles.sentences]):
        part = parts.at(sentence[0])
        if part == "back" or sentence[1] - sentence[0] > _LONGEST_SENTENCE:
            continue
        pronoun = _pronoun(sentence, previous, paper, others)
        is_ours = pronoun or any(map(others.own, paper.roles.names(*sentence))) or _OURS.search(text, *sentence)
        if not (is_ours and CUE_WORD.search(text[slice(*sentence)].lower())):
            continue
        uses = [*pronoun, *others.names(sentence)]
        for index, statement in _statements(text, sentence, uses, others):
            if not statement.is_loose or part in _WHERE_WE_MEANS_THE_METHOD:
                child = next(filter(None, map(others.own, reversed(uses[:index]))), chief)
                for parent in _with_its_list(uses[index:], statement.rule, others):
                    yield Parent(child, others.named(parent), sentence, f"rule:{statement.rule}")


def _pronoun(sentence: Extent, previous: Extent, paper: PaperContext, others: OtherMethods) -> list[NameUse]:
    """An opening "It" is a use of the paper's method, if that is the first name in the sentence before."""
    it = _IT.match(paper.roles.text, *sentence)
    if it is None:
        return []
    return [use._replace(start=it.start(), end=it.end()) for use in paper.roles.names(*previous)[:1] if others.own(use)]


def _statements(
    text: str, sentence: Extent, uses: list[NameUse], others: OtherMethods
) -> Iterator[tuple[int, LineageCue]]:
    """Each with the place among the uses of the name that it makes a parent."""
    for index, use in enumerate(uses):
        if others.is_method(use):
            before = _outline(text, (sentence[0], use.start), uses[:index], others)
            after = _outline(text, (use.end, sentence[1]), uses[index + 1 :], others)
            if statement := cue_between(before, after):
                yield index, statement


def _outline(text: str, extent: Extent, uses: list[NameUse], others: OtherMethods) -> str:
    pieces, (start, end) = [], extent
    for use in uses:
        pieces += [text[start : use.start], OWN if others.own(use) else OTHER]
        start = use.end
    return "".join(pieces) + text[start:end]


def _with_its_list(uses: list[NameUse], rule: str, others: OtherMethods) -> list[NameUse]:
    """The first name, and those that the same verb governs. What is combined always has a partner."""
    listed = uses[:1]
    for use in filter(others.is_method, uses[1:]):
        if not (others.continues(listed, use) or (rule == "combines" and len(listed) == 1)):
            break
        listed.append(use)
    return listed


def _namesake(child: Named, paper: PaperContext, others: OtherMethods) -> Parent | None:
    """The cited method whose name is in the child's, as Quillnet is in TinyQuillnet, or else its last version."""
    roles = paper.roles
    places = [
        (use, sentence)
        for sentence in roles.sentences
        for use in roles.names(*sentence)
        if (use.name in child.name or use.name[:_SHORTEST_NAMESAKE] == child.name[:_SHORTEST_NAMESAKE])
        and _closeness(child.name, use.name)
        and roles.cited[plain_name(use.name)]
        and others.is_method(use)
    ]

    def rank(place: tuple[NameUse, Extent]) -> tuple[int, bool]:
        return _closeness(child.name, place[0].name), child in map(others.own, roles.names(*place[1]))

    best = max(places, key=rank, default=None)
    return Parent(child, others.named(best[0]), best[1], "rule:named_after") if best else None


def _closeness(child: str, name: str) -> int:
    """0 if the child is not named after it. A longer name is closer, and a later version closer still."""
    ours, theirs = member_of(child), member_of(name)
    if ours.size.isdecimal() and theirs.size.isdecimal() and ours.family == theirs.family:
        return len(child) + int(theirs.size) if int(theirs.size) < int(ours.size) else 0
    return len(name) if len(name) >= _SHORTEST_NAMESAKE and name in child else 0
