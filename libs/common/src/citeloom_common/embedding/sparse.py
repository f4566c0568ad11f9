"""Keyword vectors: the term-frequency half of BM25. The index supplies each word's rarity.

Stored vectors depend on every rule here. A change needs a new VECTOR_FORMAT.
"""

from collections import Counter
from collections.abc import Mapping

import mmh3

from citeloom_common.vectors.index import SparseVector
from citeloom_domain.text.terms import terms

SATURATION = 1.2
LENGTH_WEIGHT = 0.75
TYPICAL_WORDS = 120


def passage_vector(text: str) -> SparseVector:
    counts = Counter(map(_index, terms(text)))
    damping = SATURATION * (1 - LENGTH_WEIGHT + LENGTH_WEIGHT * counts.total() / TYPICAL_WORDS)
    weights = [count * (SATURATION + 1) / (count + damping) for count in counts.values()]
    return SparseVector(indices=list(counts), values=[round(weight, 4) for weight in weights])


def query_vector(text: str) -> SparseVector:
    return weighted_query(dict.fromkeys(terms(text), 1.0))


def weighted_query(weights: Mapping[str, float]) -> SparseVector:
    """The keys are terms, as `terms` gives them."""
    by_index = {_index(term): weight for term, weight in weights.items()}
    return SparseVector(indices=list(by_index), values=list(by_index.values()))


def _index(term: str) -> int:
    return mmh3.hash(term, signed=False)
