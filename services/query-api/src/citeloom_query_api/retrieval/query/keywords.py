"""The words of a query that are worth searching for."""

from collections.abc import Collection

from citeloom_domain.text.lexicon import GRAMMAR_WORDS
from citeloom_domain.text.terms import terms
from citeloom_query_api.retrieval.names.words import WORD

# The rest of a contraction, and the padding of "what kind of".
EMPTY_WORDS = GRAMMAR_WORDS | {"s", "t", "d", "m", "ll", "re", "ve", "kind", "kinds", "type", "types"}


def keywords_of(query: str, speakers: Collection[str] = ()) -> list[str]:
    """A speaker's name is in all that they say and that is said to them, so it is left out where anything remains."""
    words = WORD.findall(query)
    content = [word for word in words if word.casefold() not in EMPTY_WORDS]
    names = set(terms(" ".join(speakers)))
    return [word for word in content if not (names and names.issuperset(terms(word)))] or content or words
