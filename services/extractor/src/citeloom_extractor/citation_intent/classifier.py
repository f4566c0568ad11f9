"""Classifies a citation's intent from its sentence: by a cue phrase, or else by a logistic regression."""

import math
from functools import cache
from importlib.resources import files
from itertools import pairwise
from typing import NamedTuple

import regex

from citeloom_domain.research.ontology import CitationIntent
from citeloom_extractor.citation_intent.clauses import OTHER, TARGET, CitationClause, clauses_of, mask_citations
from citeloom_extractor.citation_intent.cues import Ownership, find_cue, ownership_of
from citeloom_extractor.citation_intent.dataset_use import names_data

# One figure for all cues, which are right about equally often. It is not a fitted probability.
CUE_CONFIDENCE = 0.85
# The model's probability below which a citation stays background: a wrong label is worse than a missed one.
MIN_PROBABILITY: dict[CitationIntent, float] = {"uses_method": 0.75, "compares_against": 0.6, "extends": 0.5}
# For a citation that is background only because nothing else was shown.
DEFAULT_CONFIDENCE = 0.5

_MEASURED_AGAINST = regex.compile(
    r"\b(?:compar|baseline|outperform|improve|versus|against|(?:better|worse|higher|lower) than|our results|accurac)"
)

NEAR_WORDS = 5
# A prefix stands in for a stem, so that "compare" and "compared" are one word.
STEM_CHARS = 6

MODEL_NAME = "intent-linear-1"
# The columns of weights.tsv, which training/citation_intent/train.py writes.
# The model does not tell datasets from methods.
LABELS: tuple[CitationIntent, ...] = ("background", "uses_method", "compares_against", "extends")
BIAS = "=bias"
# Weights are stored as whole hundredths.
SCALE = 100


class IntentPrediction(NamedTuple):
    intent: CitationIntent
    confidence: float
    # "rule:<name>" or "model:<name>".
    origin: str


def classify_citation(
    sentence: str, marker: tuple[int, int] | None = None, section: str | None = None
) -> IntentPrediction:
    """`marker` is the extent of the citation within `sentence`, and `section` the heading above it.

    Any intent but background has passed its threshold already. Without a marker, the answer is the surest such
    intent among the sentence's citations.
    """
    predictions = [_classify(clause, section) for clause in clauses_of(mask_citations(sentence, marker))]
    return max(predictions, key=lambda prediction: (prediction.intent != "background", prediction.confidence))


def _classify(clause: CitationClause, section: str | None) -> IntentPrediction:
    ownership = ownership_of(clause, section)
    if cue := find_cue(clause, ownership):
        prediction = IntentPrediction(cue.intent, CUE_CONFIDENCE, f"rule:{cue.name}")
    else:
        prediction = _by_regression(clause, ownership)
    # What a comparison is run on is used: "We compare both on the Fen corpus [1]".
    if prediction.intent in ("uses_method", "compares_against") and names_data(clause):
        return prediction._replace(intent="uses_dataset")
    return prediction


def _by_regression(clause: CitationClause, ownership: Ownership) -> IntentPrediction:
    by_intent = probabilities(clause)
    intent = max(by_intent, key=lambda label: by_intent[label])
    if intent != "background" and (doubt := _doubt(intent, by_intent[intent], clause, ownership)):
        return IntentPrediction("background", DEFAULT_CONFIDENCE, f"rule:{doubt}")
    return IntentPrediction(intent, round(by_intent[intent], 2), f"model:{MODEL_NAME}")


def _doubt(intent: CitationIntent, probability: float, clause: CitationClause, ownership: Ownership) -> str | None:
    """The name of a reason to reject the regression's label, if there is one."""
    if ownership < Ownership.POSSIBLE:
        return "not_own_work"
    if probability < MIN_PROBABILITY[intent]:
        return "model_unsure"
    # The training data's label also covers "our loss is similar to that of [1]", which measures nothing.
    if intent == "compares_against" and not _MEASURED_AGAINST.search(clause.text):
        return "likeness_only"
    return None


def features_of(clause: CitationClause) -> set[str]:
    before = _stems(clause.before, opens_sentence=True)
    after = _stems(clause.after[: clause.length_after], opens_sentence=False)
    words = ["^", *before, TARGET, *after]
    return {
        *words,
        *(f"{first} {second}" for first, second in pairwise(words)),
        *(f"<{word}" for word in before[-NEAR_WORDS:]),
        *(f">{word}" for word in after[:NEAR_WORDS]),
        "=own" if clause.is_own_work else "=other",
    }


def _stems(words: list[str], *, opens_sentence: bool) -> list[str]:
    """Names are left out, so that the model learns how things are cited and not which things are."""
    return [
        word.lower()[:STEM_CHARS]
        for index, word in enumerate(words)
        if word not in (OTHER, TARGET) and (not word[0].isupper() or (opens_sentence and index == 0))
    ]


def probabilities(clause: CitationClause) -> dict[CitationIntent, float]:
    weights = _weights()
    rows = [weights[BIAS], *(weights[feature] for feature in features_of(clause) if feature in weights)]
    scores = [sum(column) / SCALE for column in zip(*rows, strict=True)]
    odds = [math.exp(score - max(scores)) for score in scores]
    return {label: share / sum(odds) for label, share in zip(LABELS, odds, strict=True)}


@cache
def _weights() -> dict[str, tuple[int, ...]]:
    lines = (files(__package__) / "weights.tsv").read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("# "))
    return {feature: tuple(map(int, weights)) for feature, *weights in rows}
