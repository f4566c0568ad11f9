"""A question's words, and which of them are only the ordinary language of asking."""

import tomllib
from collections import Counter
from functools import cache
from pathlib import Path
from typing import NamedTuple

import regex

from citeloom_domain.text.terms import terms

EXAMPLES = Path(__file__).parents[2] / "answering/questions/examples.toml"
SEARCH = "search"
WORD = regex.compile(r"(?:entity|paper)_[\w-]+|[\p{L}\p{M}\d]+(?:(?<=\d)\.\d+[\p{L}]*)*[+#]*")
_COINED = regex.compile(r"\p{L}.*\p{Lu}|\p{L}.*\d")
_SENTENCE_START = regex.compile(r"(?:^|[.?!:])[\s\"“'‘(]*$")
_FUNCTION_WORDS = """
    a about above after again all also am an and any are as at be because been before being below between both but by
    can could did do does doing during each either few for from further had has have having he her here him his how
    however i if in into is it its just let may me might more most much must my no nor not now of off ok okay on once
    only or other our out over own please quick s same she should so some such t than thanks that the their them then
    there these they this those through to too under until up us very was we were what whats when where whereas
    whether which while who whom whose why will with would yes you your hey hi et al
"""
FUNCTION_WORDS = frozenset(_FUNCTION_WORDS.split())
NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_CALENDAR = """
    january february march april june july august september october november december
    monday tuesday wednesday thursday friday saturday sunday today morning night ago hour minute fortnight
"""


class Word(NamedTuple):
    text: str
    start: int
    end: int


def words_of(text: str) -> list[Word]:
    return [Word(match[0], *match.span()) for match in WORD.finditer(text)]


@cache
def examples() -> dict[str, list[str]]:
    return tomllib.loads(EXAMPLES.read_text(encoding="utf-8"))


@cache
def _asking_terms() -> frozenset[str]:
    """The examples for search are left out, since they speak of subject matter. So is a word that only one has."""
    wordings = (text for intent, texts in examples().items() if intent != SEARCH for text in texts)
    uses = Counter(term for text in wordings for term in set(terms(text)))
    always = terms(" ".join((_FUNCTION_WORDS, _CALENDAR, *NUMBER_WORDS)))
    return frozenset((*always, *(term for term, count in uses.items() if count > 1)))


def is_asking_word(text: str) -> bool:
    """Whether it could be part of any question about a library, as "best", "paper" and "cited" could."""
    return all(term in _asking_terms() for term in terms(text))


def is_coined(text: str) -> bool:
    """QuillNet, QN and Quill-7B are names however they are placed."""
    return any(_COINED.match(part) for part in text.split())


def starts_sentence(text: str, offset: int) -> bool:
    return _SENTENCE_START.search(text, 0, offset) is not None


def content_terms(text: str) -> list[str]:
    return [term for word in words_of(text) if word.text.lower() not in FUNCTION_WORDS for term in terms(word.text)]
