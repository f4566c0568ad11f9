"""Judges why a work is cited, from the citing sentence alone."""

from typing import NamedTuple

import regex

from citeloom_domain.research.terms import CitationIntent
from citeloom_extractor.intents import model
from citeloom_extractor.intents.clauses import Clause, clauses_of
from citeloom_extractor.intents.masking import mask_citations
from citeloom_extractor.intents.ownership import Ownership, ownership_of
from citeloom_extractor.intents.rules import find_cue
from citeloom_extractor.intents.usage import names_data

# One figure for all cues, which are right about equally often. It is not a fitted probability.
CUE_CONFIDENCE = 0.85
# The model's probability below which a citation stays background: a wrong label is worse than a missed one.
MIN_PROBABILITY: dict[CitationIntent, float] = {"uses_method": 0.75, "compares_against": 0.6, "extends": 0.5}
# For a citation that is background only because nothing else was shown.
DEFAULT_CONFIDENCE = 0.5

_MEASURED_AGAINST = regex.compile(
    r"\b(?:compar|baseline|outperform|improve|versus|against|(?:better|worse|higher|lower) than|our results|accurac)"
)


class Judgement(NamedTuple):
    intent: CitationIntent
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
    ownership = ownership_of(clause, section)
    if cue := find_cue(clause, ownership):
        judgement = Judgement(cue.intent, CUE_CONFIDENCE, f"rule:{cue.name}")
    else:
        judgement = _ask_model(clause, ownership)
    # What a comparison is run on is used: "We compare both on the Fen corpus [1]".
    if judgement.intent in ("uses_method", "compares_against") and names_data(clause):
        return judgement._replace(intent="uses_dataset")
    return judgement


def _ask_model(clause: Clause, ownership: Ownership) -> Judgement:
    probabilities = model.probabilities(clause)
    intent = max(probabilities, key=lambda label: probabilities[label])
    if intent != "background" and (doubt := _doubt(intent, probabilities[intent], clause, ownership)):
        return Judgement("background", DEFAULT_CONFIDENCE, f"rule:{doubt}")
    return Judgement(intent, round(probabilities[intent], 2), f"model:{model.NAME}")


def _doubt(intent: CitationIntent, probability: float, clause: Clause, ownership: Ownership) -> str | None:
    """The name of a reason not to take the model's word."""
    if ownership < Ownership.POSSIBLE:
        return "not_own_work"
    if probability < MIN_PROBABILITY[intent]:
        return "model_unsure"
    # The training data's label also covers "our loss is similar to that of [1]", which measures nothing.
    if intent == "compares_against" and not _MEASURED_AGAINST.search(clause.text):
        return "likeness_only"
    return None
