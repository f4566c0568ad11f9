"""How surely a sentence states a main finding, and whether two sentences state the same one."""

from collections.abc import Iterator
from typing import NamedTuple

import regex

from citeloom_extractor.claims import cues
from citeloom_extractor.claims.sentences import Place, PlacedSentence
from citeloom_extractor.mentions.shapes import is_common_word

# A sentence with no sign of a finding counts only where it is repeated nearly word for word.
CLEAR, FAINT, UNMARKED = 2.0, 1.0, 0.1
_EACH_FURTHER_SIGN = 0.5
_DESCRIBES_METHOD = -1.5
_PLACE_WEIGHTS: dict[Place, float] = {
    "abstract": 2.0,
    "conclusion": 1.0,
    "discussion": 0.75,
    "introduction": 0.25,
    "body": 0.5,
}
# A short note has no room for side results, so the place counts for less.
_ANYWHERE_IN_A_NOTE = 1.5
# Authors repeat what matters most to them, and end an abstract on it.
_RESTATED, _CLOSING = 2.0, 1.0
# The numbers are in the graph as results. The conclusion that is drawn from them says more.
_READS_OUT_NUMBERS, _READS_OUT_IN_A_NOTE = -1.0, -1.5
# "Table 2 shows" walks the reader through the evidence, and does not stand alone.
_POINTS_TO_EXHIBIT = -2.0
_MIN_SCORE = 3.0
# Two sentences of one part of a paper seldom say the same, so they must share this much of the longer one's words.
_SAME_NEARBY = 0.6
# Another part is expected to repeat it in other words, so this much of the shorter one's is enough.
_SAME_ELSEWHERE = 0.4
_WORD = regex.compile(r"\d+\.\d+|[\p{L}\d]+")
_STEM_LENGTH = 6
_EMPTY_STEMS = frozenset(("show", "showed", "demons", "experi", "result", "paper", "work", "propos", "et", "al"))
_STATE_OF_THE_ART = regex.compile(cues.STATE_OF_THE_ART, regex.IGNORECASE)
# Numbers in brackets or after a colon back a statement up, and are not the statement.
_BACKING = regex.compile(r"\([^()]{0,200}\)|: .*")
_DECIMAL = regex.compile(r"(?<![\w.-])\d++\.\d++(?![\w×-])")


class Genre(NamedTuple):
    is_short: bool
    proposes_method: bool


class ClaimCandidate(NamedTuple):
    sentence: PlacedSentence
    score: float
    words: frozenset[str]
    is_best: bool
    is_marked: bool
    # Whether it disputes or confirms earlier work.
    is_verdict: bool

    @property
    def is_strong(self) -> bool:
        return self.score >= _MIN_SCORE

    @property
    def sums_up(self) -> bool:
        """Whether it is marked as a finding, in a place that is kept for the main ones."""
        return self.is_marked and self.sentence.place in ("abstract", "conclusion")

    @property
    def reads_out_numbers(self) -> bool:
        return not self.is_best and bool(_DECIMAL.search(_BACKING.sub("", self.sentence.text)))


def rank(sentences: list[PlacedSentence], genre: Genre) -> list[ClaimCandidate]:
    """The possible findings, best first, each in only one of its wordings."""
    stated = list(_stated(sentences, genre))
    closing = next((each for each in reversed(stated) if each.sentence.place == "abstract" and each.is_marked), None)
    scored = [
        each._replace(score=each.score + _emphasis(each, stated, genre, is_closing=each is closing)) for each in stated
    ]
    ranked: list[ClaimCandidate] = []
    for each in sorted(scored, key=lambda each: (not _is_headline(each, genre), -each.score, each.sentence.start)):
        is_possible = each.is_strong or each.sums_up or each.is_verdict
        if is_possible and not any(_is_same_finding(each, kept) for kept in ranked):
            ranked.append(each)
    return sorted(ranked, key=lambda each: -each.score)


def _is_headline(candidate: ClaimCandidate, genre: Genre) -> bool:
    """Of two wordings, a long paper's abstract has the one that stands best alone."""
    return candidate.sentence.place == "abstract" and candidate.is_strong and not genre.is_short


def _stated(sentences: list[PlacedSentence], genre: Genre) -> Iterator[ClaimCandidate]:
    has_turned_to_findings = False
    for sentence in (each for each in sentences if _may_be_finding(each, genre)):
        is_best = bool(cues.BEST.search(sentence.text))
        is_verdict = bool(cues.VERDICT.search(sentence.text))
        strength = _strength(sentence.text, is_best=is_best, is_verdict=is_verdict)
        in_abstract = sentence.place == "abstract"
        if strength == 0 and (genre.is_short or not genre.proposes_method) and not cues.DESCRIBES.search(sentence.text):
            # Outside engineering, findings are plain statements. In an abstract they follow the first marked one.
            strength = FAINT if in_abstract and has_turned_to_findings else UNMARKED
        has_turned_to_findings |= in_abstract and strength > UNMARKED
        if strength > 0:
            weight = max(_PLACE_WEIGHTS[sentence.place], _ANYWHERE_IN_A_NOTE * genre.is_short)
            score = strength + weight + _POINTS_TO_EXHIBIT * bool(cues.POINTS_TO_EXHIBIT.match(sentence.text))
            yield ClaimCandidate(
                sentence, score, content_words(sentence.text), is_best, strength > UNMARKED, is_verdict
            )


def _may_be_finding(sentence: PlacedSentence, genre: Genre) -> bool:
    """A discussion weighs others' findings too, so there the paper has to say that one is its own."""
    if cues.NO_FINDING.search(sentence.text):
        return False
    if sentence.is_own or cues.SETS_AGAINST_EARLIER.match(sentence.text):
        return True
    if sentence.place == "discussion" and not genre.is_short:
        return False
    cites = sentence.place != "abstract" and cues.CITES.search(sentence.text)
    return not (cites or cues.OF_OTHERS.search(sentence.text))


def _strength(text: str, *, is_best: bool, is_verdict: bool) -> float:
    """0 or less for a sentence that states no finding."""
    reports = is_verdict or bool(cues.REPORTS.search(text))
    signs = [
        CLEAR * reports,
        CLEAR * is_best,
        CLEAR * any(cue.search(text) for cue in (cues.ABOVE, cues.BELOW, cues.LEVEL, cues.SAVES)),
        CLEAR * bool(cues.FIGURE.search(text) and cues.ATTAINS.search(text)),
        FAINT * bool(cues.CAUSES.search(text)),
        FAINT * bool(cues.CHANGES.search(text)),
    ]
    if not any(signs):
        return 0
    strength = max(signs) + _EACH_FURTHER_SIGN * (sum(map(bool, signs)) - 1)
    has_outcome = reports or is_best or (max(signs) == CLEAR and cues.GOES_ON_TO_OUTCOME.search(text))
    return strength + _DESCRIBES_METHOD * bool(not has_outcome and cues.DESCRIBES.search(text))


def _emphasis(candidate: ClaimCandidate, stated: list[ClaimCandidate], genre: Genre, *, is_closing: bool) -> float:
    elsewhere = (other.words for other in stated if other.sentence.place != candidate.sentence.place)
    likeness = max(
        (len(candidate.words & words) / max(1, len(candidate.words | words)) for words in elsewhere), default=0
    )
    if candidate.reads_out_numbers:
        return _RESTATED * likeness + (_READS_OUT_IN_A_NOTE if genre.is_short else _READS_OUT_NUMBERS)
    return _RESTATED * likeness + _CLOSING * is_closing


def content_words(text: str) -> frozenset[str]:
    words = _WORD.findall(_STATE_OF_THE_ART.sub("sota", text).lower())
    return frozenset(word.removesuffix("s")[:_STEM_LENGTH] for word in words if not is_common_word(word)) - _EMPTY_STEMS


def _is_same_finding(first: ClaimCandidate, second: ClaimCandidate) -> bool:
    shared, sizes = len(first.words & second.words), (len(first.words), len(second.words))
    if first.sentence.place == second.sentence.place:
        return shared >= _SAME_NEARBY * max(sizes)
    return shared >= _SAME_ELSEWHERE * min(sizes) or (first.is_best and second.is_best)
