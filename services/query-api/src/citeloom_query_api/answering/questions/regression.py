"""Scores each question type for a wording, by kernel ridge regression on the examples.

Similarity is measured by meaning and by shared words together: an embedding knows that "ancestry" is like "lineage",
and only the words tell "what builds on X" from "what does X build on".
"""

import math
from collections import Counter
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from citeloom_common.embedding.lengths import normalised
from citeloom_domain.text.terms import terms
from citeloom_query_api.retrieval.names.words import words_of

Matrix = NDArray[np.float32]
PLACEHOLDERS = ("X", "Y", "DATASET", "PERSON")
# These four were chosen by cross-validation on the examples.
MEANING_WEIGHT = 0.7
RIDGE = 0.08
# A pair of words is rarer than either, and would otherwise outweigh them both.
PAIR_WEIGHT = 0.6
# Stands for words that no other example has. Many of them mark a question about subject matter.
RARE = "<rare>"
RARE_WEIGHT = 1.0


def _tokens(wording: str) -> list[str]:
    """A word with a digit names a version or a subset, which says nothing of the type."""
    words = [word.text for word in words_of(wording) if word.text.isalpha()]
    return [token for word in words for token in ([word] if word in PLACEHOLDERS else terms(word))]


def _features(wording: str) -> set[str]:
    tokens = _tokens(wording)
    return {*tokens, *map(" ".join, pairwise(["<start>", *tokens, "<end>"]))}


class KernelRidge:
    def __init__(self, labelled: list[tuple[str, str]], vectors: Matrix | None) -> None:
        """Takes each example's type and wording, and their embeddings if there are any."""
        self._types = sorted({question_type for question_type, _ in labelled})
        self._uses = Counter(feature for _, wording in labelled for feature in _features(wording))
        self._columns = {feature: column for column, feature in enumerate([RARE, *sorted(self._uses)])}
        self._count = len(labelled)
        self._words = np.stack([self._by_words(wording, own_uses=1) for _, wording in labelled])
        self._centre = 0 if vectors is None else normalised(vectors).mean(axis=0)
        self._meanings = None if vectors is None else self._by_meaning(vectors)
        wanted = np.array(
            [[question_type == each for each in self._types] for question_type, _ in labelled], dtype=np.float32
        )
        similarity = self._similarity(self._words, self._meanings)
        self._weights = np.linalg.solve(similarity + RIDGE * np.eye(len(labelled)), wanted)

    def scores(self, wording: str, vector: list[float] | None) -> dict[str, float]:
        """Near 1 for the type of a wording that is much like an example, and near 0 for the others."""
        meaning = None if vector is None else self._by_meaning(np.array([vector], dtype=np.float32))
        (row,) = self._similarity(self._by_words(wording, own_uses=0)[None], meaning) @ self._weights
        return dict(zip(self._types, map(float, row), strict=True))

    def _by_words(self, wording: str, own_uses: int) -> Matrix:
        row = np.zeros(len(self._columns), dtype=np.float32)
        for feature in _features(wording) & self._uses.keys():
            rarity = math.log(self._count / self._uses[feature])
            row[self._columns[feature]] = rarity * (PAIR_WEIGHT if " " in feature else 1)
        row[0] = RARE_WEIGHT * sum(self._uses[token] <= own_uses for token in _tokens(wording))
        return normalised(row)

    def _by_meaning(self, vectors: Matrix) -> Matrix:
        """Centred on the examples' mean, which removes what all questions have in common."""
        return normalised(normalised(vectors) - self._centre)

    def _similarity(self, words: Matrix, meanings: Matrix | None) -> Matrix:
        by_words: Matrix = words @ self._words.T
        if meanings is None or self._meanings is None:
            return by_words
        by_meaning: Matrix = np.maximum(meanings @ self._meanings.T, 0) ** 2
        similarity: Matrix = (1 - MEANING_WEIGHT) * by_words + MEANING_WEIGHT * by_meaning
        return similarity
