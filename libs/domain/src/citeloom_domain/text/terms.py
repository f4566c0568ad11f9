"""The terms of a text: its words, stemmed and without case or accents.

Stored keyword vectors depend on every rule here. A change needs a new VECTOR_FORMAT.
"""

import re
import unicodedata
from functools import lru_cache
from itertools import groupby

import regex
from py_rust_stemmers import SnowballStemmer

from citeloom_domain.text.lexicon import STOP_WORDS

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
# A number keeps its decimal point, so that 61.2 is not found in "61 of 2".
TOKEN = regex.compile(
    rf"(?P<unspaced>[{UNSPACED}]+)|\d+(?:\.\d+)+|[[\p{{L}}\p{{N}}\p{{M}}]--[{UNSPACED}]]+", regex.VERSION1
)
# The same for ASCII, and several times quicker.
ASCII_TOKEN = re.compile(r"\d+(?:\.\d+)+|[a-z0-9]+")
LATIN_ACCENTS = regex.compile(r"(?<=[\p{Latin}\p{Greek}])\p{Mn}+")
_stemmer = SnowballStemmer("english")


def terms(text: str) -> list[str]:
    """Words without case, accents or endings. Scripts with no spaces give each character and each pair."""
    if text.isascii():
        return _ascii_terms(text)
    # No term spans a space, so a few accents do not slow down the words between them.
    runs = groupby(text.split(), str.isascii)
    return [term for is_ascii, words in runs for term in (_ascii_terms if is_ascii else _any_terms)(" ".join(words))]


def _ascii_terms(text: str) -> list[str]:
    return list(map(_stem, ASCII_TOKEN.findall(text.lower())))


def _any_terms(text: str) -> list[str]:
    plain = LATIN_ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()
    found: list[str] = []
    for match in TOKEN.finditer(unicodedata.normalize("NFC", plain)):
        token = match.group()
        if match.lastgroup == "unspaced":
            found += [*token, *(token[i : i + 2] for i in range(len(token) - 1))]
        else:
            found.append(_stem(token))
    return found


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    return str(_stemmer.stem_word(word))


STOP_TERMS = frozenset(terms(" ".join(STOP_WORDS)))
