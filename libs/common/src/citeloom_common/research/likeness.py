"""How alike two methods are, by the weighted terms that describe them."""

from collections.abc import Mapping
from math import fsum, hypot

ALIKE_FROM = 0.5
MIN_SHARED_TERMS = 4
_SHOWN_TERMS = 5


def likeness(a: Mapping[str, float], b: Mapping[str, float]) -> float:
    shared = a.keys() & b.keys()
    if len(shared) < MIN_SHARED_TERMS:
        return 0.0
    return fsum(a[term] * b[term] for term in shared) / (hypot(*a.values()) * hypot(*b.values()))


def shared_terms(a: Mapping[str, float], b: Mapping[str, float]) -> list[str]:
    return sorted(a.keys() & b.keys(), key=lambda term: (-a[term] * b[term], term))[:_SHOWN_TERMS]
