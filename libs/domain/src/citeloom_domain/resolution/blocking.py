"""Blocking for memory: the index keys and ranges that find the few names worth comparing with a given one."""

from typing import NamedTuple

from citeloom_domain.memory.spelling import forwards_key, spelling_of

# In a shorter name, one letter makes another name: Marta and Maria.
SHORTEST_MISSPELT = 8
# A longer one is a phrase or a title, and is not shortened.
MOST_WORDS = 6
AFTER_ALL_LETTERS = "\U0010ffff"


def index_keys(user: str, name: str) -> dict[str, str | None]:
    """Each starts with the user's key, so no range of an index holds two users' names."""
    spelling = spelling_of(name)
    return {
        "forwards": forwards_key(user, spelling.core),
        "backwards": f"{user} {spelling.core[::-1]} ",
        "initials": f"{user} {spelling.initials} " if spelling.initials else None,
    }


class IndexRange(NamedTuple):
    """A range of one index, and the lengths of the keys that are wanted from it."""

    low: str
    high: str
    shortest: int = 0
    longest: int = 10_000


def index_ranges(user: str, name: str, *, with_misspellings: bool) -> dict[str, list[IndexRange]]:
    """By index, where the names are that this one may be a form of, or that may be a form of it."""
    spelling = spelling_of(name)
    core, words = spelling.core, spelling.words

    def exactly(text: str) -> IndexRange:
        return IndexRange(f"{user} {text} ", f"{user} {text} ")

    def starting(text: str, *lengths: int) -> IndexRange:
        return IndexRange(f"{user} {text}", f"{user} {text}{AFTER_ALL_LETTERS}", *lengths)

    ranges: dict[str, list[IndexRange]] = {"forwards": [exactly(core)], "backwards": [], "initials": []}
    if len(words) > MOST_WORDS:
        return ranges
    if not spelling.is_common_noun:
        starts = [" ".join(words[:count]) for count in range(1, len(words))] if spelling.is_unbroken else []
        ends = words[1:][-1:] if spelling.is_unbroken else ()
        ranges["forwards"] = [starting(f"{core} "), *map(exactly, filter(None, (*starts, *ends, spelling.initials)))]
        if len(words) == 1:
            ranges["backwards"].append(starting(f"{core[::-1]} "))
        if spelling.is_capitals:
            ranges["initials"].append(exactly("".join(words)))
    if with_misspellings and len(core) >= SHORTEST_MISSPELT and not spelling.numbers:
        # One slip leaves one half of a name as it was.
        half, length = (len(core) - 1) // 2, len(exactly(core).low)
        ranges["forwards"].append(starting(core[:half], length - 1, length + 1))
        ranges["backwards"].append(starting(core[::-1][:half], length - 1, length + 1))
    return ranges
