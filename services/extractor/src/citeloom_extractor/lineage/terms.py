"""Content words, and how much each says about a method."""

from collections.abc import Iterator
from functools import cache, lru_cache
from math import log
from pathlib import Path
from typing import NamedTuple

import regex
from py_rust_stemmers import SnowballStemmer

from citeloom_extractor.mentions.shapes import is_common_word

# Made by scripts/count_words.py: a word, and how many sentences of a scholarly corpus have it in some form.
COUNTS = Path(__file__).with_name("word_counts.txt")
RAREST_COUNTED = 2
# The corpus is small, so the rarest words are not told apart.
_SMOOTHING = 10

# A prefix is part of its word, with or without a hyphen: re-ranking is reranking.
_PREFIXES = ("re", "pre", "co", "bi", "multi", "non", "semi", "un", "sub", "auto", "fine", "cross", "self")
_PREFIX = regex.compile(rf"\b({'|'.join(_PREFIXES)})-(?=\p{{Ll}})")
_PLURAL = regex.compile(r"(?<![sui])s$")
_WORD = regex.compile(r"\b[a-z]{3,30}\b")
# What nearly every paper about a method says, whatever the method. The corpus is too broad to show it.
_STOCK_WORDS = """
    ability able accuracy achieve add additional advantage allow apply approach architecture art available base baseline
    benchmark best better challenge choose code compare competitive component compute conduct consider consist data
    dataset define demonstrate denote describe design detail develop different downstream effective empirical employ
    enable evaluate example exist experiment experimental extensive final follow framework function gain general give
    github good high https illustrate implement improve include input instead introduce keyword large layer learn let
    like method model need network new novel number obtain order original outperform output paper parameter perform
    performance present previous problem process produce propose provide range reach recent release respectively result
    score second set show significant similar simple specific standard state strong study substantial system task
    technique test train use way wide work
"""
# Everyday words of machine learning that were still rare when the corpus was written. They count as its commonest.
_FIELD_WORDS = "pretrain finetune token neural deep encode initialise initialize hyperparameter leverage"
_stemmer = SnowballStemmer("english")
_CACHED_WORDS = 50_000


class Term(NamedTuple):
    # The same for all forms of a word, in every paper.
    word: str
    rarity: float


def words_in(text: str) -> list[str]:
    return _WORD.findall(_PREFIX.sub(r"\1", text.lower()))


def stem(word: str) -> str:
    return str(_stemmer.stem_word(word))


def terms_in(text: str) -> Iterator[Term]:
    return filter(None, map(_term, words_in(text)))


@lru_cache(maxsize=_CACHED_WORDS)
def _term(word: str) -> Term | None:
    root = stem(word)
    if is_common_word(word) or root in _stock_stems():
        return None
    counts, most = _counts()
    usual, count = counts.get(root) or (_uncounted(word), RAREST_COUNTED)
    return Term(usual, log(1 + most / (most if root in _field_stems() else count + _SMOOTHING)))


def _uncounted(word: str) -> str:
    """One spelling for the forms of a word that the corpus lacks."""
    counts, _ = _counts()
    for prefix in _PREFIXES:
        if word.startswith(prefix) and (rest := counts.get(stem(word[len(prefix) :]))):
            return f"{prefix}-{rest[0]}"
    return _PLURAL.sub("", word)


@cache
def _field_stems() -> frozenset[str]:
    return frozenset(map(stem, _FIELD_WORDS.split()))


@cache
def _stock_stems() -> frozenset[str]:
    return frozenset(map(stem, _STOCK_WORDS.split()))


@cache
def _counts() -> tuple[dict[str, tuple[str, int]], int]:
    """By stem, with the highest count."""
    rows = [line.split() for line in COUNTS.read_text(encoding="utf-8").splitlines() if not line.startswith("#")]
    return {stem(word): (word, int(count)) for word, count in rows}, max(int(count) for _, count in rows)
