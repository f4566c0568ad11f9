"""Key phrases with no model: runs of content words between stop words and punctuation, weighted by repetition."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import regex

from citeloom_domain.text.lexicon import STOP_WORDS
from citeloom_domain.text.terms import terms

MAX_WORDS = 3
# A longer word is an identifier, or a whole clause in a script with no spaces.
MAX_WORD_CHARS = 30
# Single common words repeat most, and say least.
COMPOUND_WEIGHT = 3
NAME_WEIGHT = 2

_TOKEN = regex.compile(
    r"https?://\S+|(?P<word>[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:-[\p{L}\p{N}\p{M}]+)*)(['’]\p{L}+)?|\S|\n"
)
_LETTER = regex.compile(r"\p{L}")
# Whoever is greeted or cited is not what a text is about.
_ASIDE = regex.compile(
    r"(?<=\b(?i:hi|hey|hello|thanks|thank you|bye|wow|congrats|morning),? )\p{Lu}\p{Ll}+(?=[,.!?]|$)"
    r"|(?<=\b\p{Ll}+, )\p{Lu}\p{Ll}+(?=[!?]|\.?$)"
    r"|\b\p{Lu}\p{L}+(?= et al\b)"
)


class Phrase(NamedTuple):
    # The same whatever its case, accents and endings.
    key: str
    # As it is most often written.
    words: str
    # Against the best phrase of its source, which has 1.
    weight: float


def key_phrases(texts: Sequence[str], limit: int) -> list[list[Phrase] | None]:
    """Choose up to `limit` phrases for the texts of one source, and give each text those that it holds, best first.

    A text that is only small talk has None.
    """
    runs = [list(_runs(text)) for text in texts]
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for run in (run for each in runs for run in each):
        spellings[_key(run)][run] += 1
    scores = {key: _score(counts) for key, counts in spellings.items()}
    # Of two that are as frequent, the longer is the rarer in the language.
    best = sorted(scores, key=lambda key: (-scores[key], -len(key), key))[:limit]
    chosen = [Phrase(key, spellings[key].most_common(1)[0][0], round(scores[key] / scores[best[0]], 2)) for key in best]
    return [_held(chosen, each) if each else None for each in runs]


def _held(phrases: list[Phrase], runs: list[str]) -> list[Phrase]:
    keys = " | ".join(map(_key, runs))
    return [phrase for phrase in phrases if f" {phrase.key} " in f" {keys} "]


def _runs(text: str) -> Iterator[str]:
    run: list[str] = []
    for token in _TOKEN.finditer(_ASIDE.sub(".", text.strip()) + "."):
        word, clitic = token.groups()
        is_content = word is not None and _is_content(word)
        if is_content:
            run.append(word)
        if run and (clitic or not is_content):
            # An English compound has its head at the end.
            yield " ".join(run[-MAX_WORDS:])
            run = []


def _is_content(word: str) -> bool:
    return 1 < len(word) <= MAX_WORD_CHARS and word.casefold() not in STOP_WORDS and bool(_LETTER.search(word))


def _key(run: str) -> str:
    return " ".join(map(_word_key, run.split(" ")))


@lru_cache(maxsize=50_000)
def _word_key(word: str) -> str:
    return " ".join(terms(word)) or word


def _score(spellings: Counter[str]) -> int:
    if any(" " in each for each in spellings):
        return COMPOUND_WEIGHT * spellings.total()
    return (1 if any(each.islower() for each in spellings) else NAME_WEIGHT) * spellings.total()
