"""A logistic regression over a citation's words. scripts/train_intents.py writes its weights."""

import math
from functools import cache
from importlib.resources import files

from citeloom_domain.research.terms import CitationIntent
from citeloom_extractor.intents.clauses import Clause
from citeloom_extractor.intents.features import features_of

NAME = "intent-linear-1"
# The columns of weights.tsv. The model does not tell a data set from a method.
LABELS: tuple[CitationIntent, ...] = ("background", "uses_method", "compares_against", "extends")
BIAS = "=bias"
# Weights are stored as whole hundredths.
SCALE = 100


def probabilities(clause: Clause) -> dict[CitationIntent, float]:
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
