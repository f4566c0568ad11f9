"""How surely a sentence states a main finding, and whether two sentences state the same one."""

from typing import NamedTuple

import regex

from citeloom_extractor.claims import wording
from citeloom_extractor.claims.places import Place, Sentence
from citeloom_extractor.mentions.shapes import is_common_word

CLEAR, FAINT = 2.0, 1.0
_PLACE_WEIGHTS: dict[Place, float] = {"abstract": 2.0, "conclusion": 1.0, "introduction": 0.0, "body": 0.5}
# Authors repeat what matters most to them, and end an abstract on it.
_RESTATED, _CLOSING = 2.0, 1.0
_EACH_FURTHER_SIGN = 0.5
_DESCRIBES_METHOD = -1.5
# The numbers are in the graph as results. The conclusion that is drawn from them says more.
_READS_OUT_NUMBERS = -1.0
_MIN_SCORE = 2.75
# The share of the shorter sentence's words that the other one has too.
_SAME_FINDING = 0.55
_WORD = regex.compile(r"\d+\.\d+|[\p{L}\d]+")
_STEM_LENGTH = 6
_STATE_OF_THE_ART = regex.compile(wording.STATE_OF_THE_ART, regex.IGNORECASE)


class Candidate(NamedTuple):
    sentence: Sentence
    score: float
    words: frozenset[str]


def rank(sentences: list[Sentence]) -> list[Candidate]:
    """The likely findings, best first, each in only one of its wordings."""
    stated = [
        Candidate(sentence, strength + _PLACE_WEIGHTS[sentence.place], _content_words(sentence.text))
        for sentence in sentences
        if (strength := _strength(sentence.text)) > 0
    ]
    closing = next((each for each in reversed(stated) if each.sentence.place == "abstract"), None)
    scored = [
        each._replace(score=each.score + _CLOSING * (each is closing) + _RESTATED * _restatement(each, stated))
        for each in stated
    ]
    ranked: list[Candidate] = []
    for each in sorted(scored, key=lambda each: (-each.score, each.sentence.start)):
        if each.score >= _MIN_SCORE and not any(_overlap(each, kept) >= _SAME_FINDING for kept in ranked):
            ranked.append(each)
    return ranked


def _strength(text: str) -> float:
    """0 or less for a sentence that states no finding."""
    figures = len(wording.FIGURE.findall(text))
    signs = [
        CLEAR * bool(wording.REPORTS.search(text)),
        CLEAR * bool(wording.BEST.search(text)),
        CLEAR * any(cue.search(text) for cue in (wording.ABOVE, wording.BELOW, wording.LEVEL, wording.SAVES)),
        CLEAR * bool(figures and wording.ATTAINS.search(text)),
        FAINT * bool(wording.CAUSES.search(text)),
        FAINT * bool(wording.CHANGES.search(text)),
    ]
    if not any(signs) or wording.NO_FINDING.search(text):
        return 0
    if wording.OF_OTHERS.search(text) and not wording.OWN_VOICE.search(text):
        return 0
    strength = max(signs) + _EACH_FURTHER_SIGN * (sum(map(bool, signs)) - 1)
    if wording.DESCRIBES.search(text) and not signs[0]:
        strength += _DESCRIBES_METHOD
    return strength + _READS_OUT_NUMBERS * (figures > 1 and not signs[1])


def _content_words(text: str) -> frozenset[str]:
    words = _WORD.findall(_STATE_OF_THE_ART.sub("sota", text).lower())
    return frozenset(word.removesuffix("s")[:_STEM_LENGTH] for word in words if not is_common_word(word))


def _overlap(first: Candidate, second: Candidate) -> float:
    return len(first.words & second.words) / max(1, min(len(first.words), len(second.words)))


def _restatement(candidate: Candidate, others: list[Candidate]) -> float:
    """From 0 to 1: how nearly another part of the paper says it again."""
    elsewhere = (other for other in others if other.sentence.place != candidate.sentence.place)
    shares = (len(candidate.words & other.words) / max(1, len(candidate.words | other.words)) for other in elsewhere)
    return max(shares, default=0)
