"""The example questions of each type, and the ordinary language of asking that they show."""

import tomllib
from collections import Counter
from functools import cache
from pathlib import Path

from citeloom_domain.text.terms import terms
from citeloom_query_api.retrieval.names.words import FUNCTION_WORDS

EXAMPLES = Path(__file__).with_suffix(".toml")
SEARCH = "search"
NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_CALENDAR = """
    january february march april june july august september october november december
    monday tuesday wednesday thursday friday saturday sunday today morning night ago hour minute fortnight
"""


@cache
def examples() -> dict[str, list[str]]:
    return tomllib.loads(EXAMPLES.read_text(encoding="utf-8"))


@cache
def _asking_terms() -> frozenset[str]:
    """The examples for search are left out, since they speak of subject matter. So is a word that only one has."""
    wordings = (text for question_type, texts in examples().items() if question_type != SEARCH for text in texts)
    uses = Counter(term for text in wordings for term in set(terms(text)))
    always = terms(" ".join((*FUNCTION_WORDS, _CALENDAR, *NUMBER_WORDS)))
    return frozenset((*always, *(term for term, count in uses.items() if count > 1)))


def is_asking_word(text: str) -> bool:
    """Whether it could be part of any question about a library, as "best", "paper" and "cited" could."""
    return all(term in _asking_terms() for term in terms(text))
