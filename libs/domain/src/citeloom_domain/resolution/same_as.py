"""Which of the library's methods, datasets, authors or papers a name in memory stands for.

The two sides share only a name, so every doubt means no link.
"""

from collections.abc import Iterable
from typing import NamedTuple

from citeloom_domain.resolution.memory import SOLE, MemoryName
from citeloom_domain.text.names import name_key

LINKED_TYPES = ("Method", "Dataset", "Author")


class LibraryNode(NamedTuple):
    """An entity that some source calls by the name, or a paper whose title is like it."""

    id: str
    # One of LINKED_TYPES, or "Paper".
    type: str
    name: str


def choose_library_node(memory: MemoryName, candidates: Iterable[LibraryNode]) -> str | None:
    """The id of the only candidate that fits. A name that two of them have identifies neither."""
    fitting = {each.id for each in candidates if _fits(memory, each)}
    return fitting.pop() if len(fitting) == 1 else None


def _fits(memory: MemoryName, candidate: LibraryNode) -> bool:
    if candidate.type == "Paper":
        return name_key(memory.name) == name_key(candidate.name)
    spelling = memory.spelling
    # A user's "squad" is not the dataset SQuAD.
    if spelling.is_common_noun:
        return False
    # The tagger takes many unfamiliar names for places or firms, so those kinds count only where a fact bears them
    # out: for someone's home, employer or the like.
    if memory.kind in ("place", "organisation") and any(each.startswith(SOLE) for each in memory.contexts):
        return False
    # A friend called Adam is neither the optimiser nor some author of that name.
    return len(spelling.words) > 1 if candidate.type == "Author" else memory.kind != "person"
