"""The words of a query, and what their spelling and place say about being a name."""

from itertools import islice
from typing import NamedTuple

import regex

from citeloom_domain.text.terms import terms

WORD = regex.compile(r"(?:entity|paper)_[\w-]+|[\p{L}\p{M}\p{N}]+(?:(?<=\d)\.\d+[\p{L}]*)*[+#]*")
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


class Word(NamedTuple):
    text: str
    start: int
    end: int


def words_of(text: str) -> list[Word]:
    return [Word(match[0], *match.span()) for match in WORD.finditer(text)]


def opening_of(text: str, words: int) -> str:
    beyond = next(islice(WORD.finditer(text), words, None), None)
    return text[: beyond.start()] if beyond else text


def is_function_word(text: str) -> bool:
    return text.lower() in FUNCTION_WORDS


def is_coined(text: str) -> bool:
    """QuillNet, QN and Quill-7B are names however they are placed."""
    return any(_COINED.match(part) for part in text.split())


def starts_sentence(text: str, offset: int) -> bool:
    return _SENTENCE_START.search(text, 0, offset) is not None


def content_terms(text: str) -> list[str]:
    return [term for word in words_of(text) if not is_function_word(word.text) for term in terms(word.text)]
