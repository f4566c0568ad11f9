"""Whom a claim speaks for, whom against, and which way it goes."""

from typing import NamedTuple

import regex

from citeloom_domain.text.names import plain_name
from citeloom_extractor.claims import cues
from citeloom_extractor.claims.methods import MethodFinder
from citeloom_extractor.claims.sentences import PlacedSentence
from citeloom_extractor.findings.used_work import distinct
from citeloom_extractor.paper.model import Named

_OPENS_WITH_RIVAL = regex.compile(r"(?i)(?:compared (?:to|with)|unlike|relative to|in contrast to) [^,]{1,80},")
# What follows these is the reason or the setting, and no longer the rival.
_AFTER_RIVAL = regex.compile(r"\b(?:because|since|due to|owing to|when|if|using)\b|;")
# What stands before the subject of a clause.
_OPENS_CLAUSE = regex.compile(
    r"(?r)(?:^|[,:;] |\b(?:that|since|because|while|but|(?:lead|advantage|gain) of) )(?:[Tt]he )?$"
)
_OURS = regex.compile(r"(?i)\b(?:our|the proposed)\b")


class Sides(NamedTuple):
    subjects: list[Named]
    rivals: list[Named]
    direction: int


def find_sides(sentence: PlacedSentence, methods: MethodFinder) -> Sides:
    """The subjects stand before the word that compares, and the rivals after it or in an opening "Unlike X,"."""
    text = sentence.text
    named = methods.named(sentence.start, sentence.end)
    if opening := _OPENS_WITH_RIVAL.match(text):
        rivals = [each for each in named if each.start < sentence.start + opening.end()]
        if rivals and not any(map(methods.is_own, rivals)):
            subjects = _subjects(sentence, methods, _without(named, rivals), sentence.end)
            direction = _direction(text) or int(bool(cues.PRAISES.search(text) and not cues.HEDGES.search(text)))
            return Sides(subjects, _without(rivals, subjects), direction)
    pivot = _pivot(text)
    middle = sentence.end if pivot is None else sentence.start + pivot
    subjects = _subjects(sentence, methods, [each for each in named if each.start < middle], middle)
    if pivot is None:
        return Sides(subjects, [], 0)
    reason = _AFTER_RIVAL.search(text, pivot)
    end = sentence.start + reason.start() if reason else sentence.end
    before, after = methods.described(sentence.start, middle), methods.described(middle, end)
    if before and not named and any(map(methods.is_own, after)) and not any(map(methods.is_own, before)):
        subjects = before
    if any(map(methods.is_own, subjects)):
        # Where it names its own method again, another comparison begins.
        end = min([end, *(each.start for each in named if each.start >= middle and methods.is_own(each))])
    rivals = (
        _without([each for each in named if middle <= each.start < end], subjects)
        or _without(after, subjects)
        or _only_rival(subjects, methods)
    )
    return Sides(subjects, rivals, _direction(text))


def _pivot(text: str) -> int | None:
    matches = (cue.search(text) for cue in (cues.ABOVE, cues.BELOW, cues.LEVEL, cues.CONTRASTS))
    return min((match.end() for match in matches if match), default=None)


def _direction(text: str) -> int:
    above, below, level = (cue.search(text) for cue in (cues.ABOVE, cues.BELOW, cues.LEVEL))
    # "Is outperformed by" holds "outperformed".
    if above and below and below.start() <= above.start() < below.end():
        above = None
    if (above and below) or cues.HEDGES.search(text) or (level and above and level.start() < above.start()):
        return 0
    return 1 if above else -1 if below else 0


def _subjects(sentence: PlacedSentence, methods: MethodFinder, named: list[Named], end: int) -> list[Named]:
    """A paper that proposes a method speaks for it, unless another one is the subject of the clause."""
    if own := [each for each in named if methods.is_own(each)]:
        return distinct(own)
    if not methods.chief:
        return distinct(named) or methods.described(sentence.start, end)
    is_ours = _OURS.search(sentence.text, 0, end - sentence.start)
    leading = [each for each in named if _OPENS_CLAUSE.search(sentence.text[: each.start - sentence.start])]
    return methods.chief if is_ours or not leading or cues.SAVES.search(sentence.text) else distinct(leading)


def _only_rival(subjects: list[Named], methods: MethodFinder) -> list[Named]:
    others = _without(methods.compared, subjects)
    return others if subjects and len(others) == 1 else []


def _without(names: list[Named], others: list[Named]) -> list[Named]:
    keys = {plain_name(other.name) for other in others}
    return [named for named in distinct(names) if plain_name(named.name) not in keys]
