"""Judges why a work is cited, from the citing sentence alone."""

from typing import NamedTuple

import regex

from citeloom_common.research.terms import Intent
from citeloom_extractor.intents import model
from citeloom_extractor.intents.clauses import Clause, clauses_of
from citeloom_extractor.intents.masking import mask_citations
from citeloom_extractor.intents.rules import find_cue
from citeloom_extractor.intents.usage import kind_of_use

# One figure for all cues, which are right about equally often. It is not a fitted probability.
CUE_CONFIDENCE = 0.85
# The model's probability below which a citation stays background: a wrong label is worse than a missed one.
MIN_PROBABILITY: dict[Intent, float] = {"uses_method": 0.6, "compares_against": 0.6, "extends": 0.6}
# For a citation that is background only because nothing else was shown.
DEFAULT_CONFIDENCE = 0.5

_SURVEY_HEADING = regex.compile(r"introduction|background|literature|(?:related|prior|previous) \w", regex.IGNORECASE)
_PASSIVE = regex.compile(r"\b(?:is|are|was|were) (?:(?:then|also|first) )?\w{2,20}ed\b")


class Judgement(NamedTuple):
    intent: Intent
    confidence: float
    # "rule:<name>" or "model:<name>".
    origin: str


def judge_citation(sentence: str, marker: tuple[int, int] | None = None, section: str | None = None) -> Judgement:
    """`marker` is the extent of the citation within `sentence`, and `section` the heading above it.

    Any intent but background has passed its threshold already. Without a marker, the answer is the surest such
    intent among the sentence's citations.
    """
    judgements = [_judge(clause, section) for clause in clauses_of(mask_citations(sentence, marker))]
    return max(judgements, key=lambda judgement: (judgement.intent != "background", judgement.confidence))


def _judge(clause: Clause, section: str | None) -> Judgement:
    if cue := find_cue(clause):
        judgement = Judgement(cue.intent, CUE_CONFIDENCE, f"rule:{cue.name}")
    else:
        judgement = _ask_model(clause, section)
    return judgement._replace(intent=kind_of_use(clause)) if judgement.intent == "uses_method" else judgement


def _ask_model(clause: Clause, section: str | None) -> Judgement:
    probabilities = model.probabilities(clause)
    intent = max(probabilities, key=lambda label: probabilities[label])
    if intent != "background" and not _may_be_own_work(clause, section):
        return Judgement("background", DEFAULT_CONFIDENCE, "rule:not_own_work")
    if probabilities[intent] < MIN_PROBABILITY.get(intent, 0):
        intent = "background"
    return Judgement(intent, round(probabilities[intent], 2), f"model:{model.NAME}")


def _may_be_own_work(clause: Clause, section: str | None) -> bool:
    """Many fields describe their own work in the passive, but not where they survey that of others."""
    if clause.is_own_work:
        return True
    if section and _SURVEY_HEADING.search(section):
        return False
    return _PASSIVE.search(" ".join(clause.before + clause.after[: clause.length_after])) is not None
