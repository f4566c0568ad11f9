"""Mutual nearest neighbours: two texts are joined if each is among the other's closest.

Every text keeps a list of its closest, and a new one is offered to the lists of all that are near it. The best few of
a set are the same in whatever order they are offered, so the edges are too, and no text can become a hub.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from citeloom_domain.grouping import distinct_by

CLOSEST = 6
# Two ids in order, which is the edge's direction.
IdPair = tuple[str, str]


class Neighbour(NamedTuple):
    id: str
    generation: int
    # The same for texts that repeat each other word for word.
    wording: str
    weight: float


class ListedText(NamedTuple):
    """A text as the graph has it, with its list of the closest."""

    generation: int
    wording: str
    closest: list[Neighbour]


def closest(neighbours: Iterable[Neighbour], limit: int = CLOSEST) -> list[Neighbour]:
    """One stands for all its copies, or a repeated heartbeat would fill the list."""
    ranked = sorted(neighbours, key=lambda each: (-each.weight, each.id))
    return distinct_by(ranked, lambda each: each.wording)[:limit]


def offer(
    known: Mapping[str, ListedText], pairs: Mapping[IdPair, float]
) -> tuple[dict[str, list[Neighbour]], list[IdPair]]:
    """The lists that these close pairs change, and those of the pairs that are to be joined."""
    offers = defaultdict(list)
    for pair, weight in pairs.items():
        for one, other in (pair, pair[::-1]):
            if known[one].wording != known[other].wording:
                offers[one].append(Neighbour(other, known[other].generation, known[other].wording, weight))
    lists = {one: closest([*known[one].closest, *offered]) for one, offered in offers.items()}
    listed = {(one, neighbour.id) for one, neighbours in lists.items() for neighbour in neighbours}
    changed = {one: neighbours for one, neighbours in lists.items() if neighbours != known[one].closest}
    return changed, [pair for pair in pairs if pair in listed and pair[::-1] in listed]
