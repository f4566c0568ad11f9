"""Whom a claim speaks for, whom against, and which way it goes."""

from typing import NamedTuple

import regex

from citeloom_common.names import plain_name
from citeloom_extractor.claims import wording
from citeloom_extractor.claims.names import Names
from citeloom_extractor.claims.places import Sentence
from citeloom_extractor.findings.borrowed import distinct
from citeloom_extractor.findings.model import Named

_OPENS_WITH_RIVAL = regex.compile(r"(?i)(?:compared (?:to|with)|unlike|relative to|in contrast to) [^,]{1,80},")
# What follows these is the reason or the setting, and no longer the rival.
_AFTER_RIVAL = regex.compile(r"\b(?:because|since|due to|owing to|when|if|using)\b|;")
_OURS = regex.compile(r"(?i)\b(?:our|the proposed)\b")


class Sides(NamedTuple):
    subjects: list[Named]
    rivals: list[Named]
    direction: int


def find_sides(sentence: Sentence, names: Names) -> Sides:
    direction, pivot = _comparison(sentence.text)
    named = names.methods((sentence.start, sentence.end))
    opening = _OPENS_WITH_RIVAL.match(sentence.text)
    lead = sentence.start + (opening.end() if opening else 0)
    if pivot is None:
        subjects = _subjects(sentence, names, [each for each in named if each.start >= lead], sentence.end)
        return Sides(subjects, _without([each for each in named if each.start < lead], subjects), 0)
    middle = sentence.start + pivot
    subjects = _subjects(sentence, names, [each for each in named if lead <= each.start < middle], middle)
    reason = _AFTER_RIVAL.search(sentence.text, pivot)
    end = sentence.start + reason.start() if reason else sentence.end
    rivals = (
        _without([each for each in named if each.start < lead or middle <= each.start < end], subjects)
        or _without(names.described(middle, end), subjects)
        or _only_rival(subjects, names)
    )
    return Sides(subjects, rivals, direction)


def _comparison(text: str) -> tuple[int, int | None]:
    """Its direction, and the offset that parts the subject from the rival."""
    above, below, level = (cue.search(text) for cue in (wording.ABOVE, wording.BELOW, wording.LEVEL))
    contrast = wording.CONTRASTS.search(text)
    ends = [match.end() for match in (above, below, level, contrast) if match]
    # "Is outperformed by" holds "outperformed", and "the advantage ... falls below" ends on the loss.
    if above and below and (above.start() >= below.start() and above.end() <= below.end()):
        above = None
    is_mixed = (above and below) or (level and not (above or below)) or wording.HEDGES.search(text)
    direction = 0 if is_mixed else 1 if above else -1 if below else 0
    if level and above and level.start() < above.start():
        direction = 0
    return direction, min(ends, default=None)


def _subjects(sentence: Sentence, names: Names, named: list[Named], end: int) -> list[Named]:
    paper = names.paper
    chief = paper.own_methods[:1]
    if own := [each for each in named if paper.is_own(each.name)]:
        return distinct(own)
    if chief and (not named or _OURS.search(paper.roles.text, sentence.start, end)):
        return chief
    return distinct(named) or names.described(sentence.start, end)


def _only_rival(subjects: list[Named], names: Names) -> list[Named]:
    others = _without(names.compared, subjects)
    return others if subjects and len(others) == 1 else []


def _without(names: list[Named], others: list[Named]) -> list[Named]:
    keys = {plain_name(other.name) for other in others}
    return [named for named in distinct(names) if plain_name(named.name) not in keys]
