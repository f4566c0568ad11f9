"""How far a cue carries. Each function is given the words between the cue and the citation."""

from collections.abc import Callable

from citeloom_extractor.intents.masking import OTHER

Reach = Callable[[list[str]], bool]

NEARBY_WORDS = 10
OBJECT_WORDS = 6
_NEW_STATEMENT = frozenset({"which", "who", "where", "when", "whose", "we", "they", "it"})
_PREPOSITIONS = frozenset({"in", "with", "by", "using", "on", "to", "for", "from", "into", "as", "via", "that"})
_JOINS_LIST = frozenset({",", ":", "and", "or", "the", "a", "an"})


def anywhere(between: list[str]) -> bool:
    return True


def at_once(between: list[str]) -> bool:
    return not between


def nearby(between: list[str]) -> bool:
    """In the same statement, and close to the cue or to the item before it in a list."""
    item = between[len(between) - between[::-1].index(OTHER) :] if OTHER in between else between
    return _NEW_STATEMENT.isdisjoint(between) and _length(item) <= NEARBY_WORDS


def as_object(between: list[str]) -> bool:
    """The cue's direct object: "we extend Quillnet [1]", but not "we extend it with Quillnet [1]"."""
    # The last word may be a preposition, as in "the model described in [1]".
    return nearby(between) and _PREPOSITIONS.isdisjoint(between[:-1]) and _length(between) <= OBJECT_WORDS


def _length(words: list[str]) -> int:
    """Names do not count, since one thing's name may be several words."""
    return sum(word.islower() and word not in _JOINS_LIST for word in words)
