"""What is tagged and joined: a chunk, an episode, or any other node with words of its own."""

from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from citeloom_common.graph.store import Transaction
from citeloom_common.stores import Workspace
from citeloom_parser.associations.phrases import Phrase


class Text(NamedTuple):
    # Its node's id and generation. Nothing is written for a node that is gone, or has another generation by now.
    id: str
    generation: int
    # The document that it is part of, or its own id.
    source_id: str
    words: str
    # One for each of its passages, as they were indexed.
    vectors: list[list[float]]
    phrases: list[Phrase]


class Owner(NamedTuple):
    """One user, or the library."""

    workspace: Workspace
    key: str
    # Runs a change under the owner's lock.
    write: Callable[[Callable[[Transaction], Awaitable[Any]]], Awaitable[Any]]
