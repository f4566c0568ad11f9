"""The forms under which one person publishes, and who counts as whose co-author."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import regex

# The pairs of a larger team say little of who works with whom, and grow with its square.
MAX_COAUTHORS = 30
_INITIALS = regex.compile(r"(?:\p{Lu}\.?-?){1,3}")
_SUFFIX = regex.compile(r",? (?:Jr\.?|Sr\.?|II|III)$")


def person_forms(name: str) -> tuple[str, str | None]:
    """The initial and family name, and the name without middle initials. "M. Oskeby" has only the first."""
    *given, family = _SUFFIX.sub("", name).split() or [name]
    if not given:
        return name, None
    spelt = [word for word in given if not _INITIALS.fullmatch(word)]
    if not spelt:
        return f"{given[0][0]}. {family}", None
    return f"{given[0][0]}. {family}", " ".join([*spelt, family])


def coauthor_pairs(author_ids: Sequence[str | None]) -> Iterator[tuple[str, str]]:
    return combinations(sorted(set(filter(None, author_ids[:MAX_COAUTHORS]))), 2)
