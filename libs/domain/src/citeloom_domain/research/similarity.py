"""How alike two methods are, by the weighted terms that describe them.

Only the two descriptions count, so the answer does not depend on what else a library holds.
"""

from collections.abc import Mapping
from math import fsum, hypot

MIN_SIMILARITY = 0.35
# Fewer shared terms are a coincidence however much they weigh, so a query may skip such pairs.
MIN_SHARED_TERMS = 5
_SHOWN_TERMS = 5


def method_similarity(a: Mapping[str, float], b: Mapping[str, float]) -> float:
    """From 0 to 1. It is the cosine, except that a description shorter than 1 is a weak one, and is not scaled up."""
    shared = a.keys() & b.keys()
    if len(shared) < MIN_SHARED_TERMS:
        return 0.0
    return min(1.0, fsum(a[term] * b[term] for term in shared) / (_length(a) * _length(b)))


def shared_terms(a: Mapping[str, float], b: Mapping[str, float]) -> list[str]:
    """The terms that add most to the similarity, in that order."""
    return sorted(a.keys() & b.keys(), key=lambda term: (-a[term] * b[term], term))[:_SHOWN_TERMS]


def _length(weights: Mapping[str, float]) -> float:
    return max(1.0, hypot(*sorted(weights.values())))
