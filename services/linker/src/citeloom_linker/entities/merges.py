"""The merges that a model has judged, as far as the graph's own proofs and the user's edits allow them."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Graph, Transaction
from citeloom_common.records import dirty
from citeloom_domain.grouping import Groups

QUERIES = queries_beside(__file__)
KIND = "merge"


class Side(NamedTuple):
    """One entity of a pair, as the rules made it."""

    key: str
    name_keys: tuple[str, ...]
    is_owned: bool = False
    measured_in: frozenset[str] = frozenset()


Pair = tuple[Side, Side]


class Joins:
    def __init__(self, pairs: Sequence[Pair], edited: Collection[str]) -> None:
        """`edited` are the entity keys that the user has merged or renamed. Such an entity keeps its key."""
        self._names: Groups[str] = Groups()
        groups: Groups[str] = Groups()
        sides = {side.key: side for pair in sorted(pairs) for side in pair}
        # Those of every entity and name in a pair.
        self.keys = {key for side in sides.values() for key in (side.key, *side.name_keys)}
        for first, second in sorted(pairs):
            self._names.join((*first.name_keys, *second.name_keys))
            ours, theirs = ([sides[key] for key in groups.of(side.key)] for side in (first, second))
            is_edited_twice = all(any(side.key in edited for side in group) for group in (ours, theirs))
            if not (is_edited_twice or any(are_proven_apart(one, other) for one in ours for other in theirs)):
                groups.join((first.key, second.key))
        self._targets = {
            key: min(groups.of(key), key=lambda each: (each not in edited, not sides[each].is_owned, each))
            for key in sides
        }

    def entity_for(self, chosen: str) -> str:
        return self._targets.get(chosen, chosen)

    def with_partners(self, name_keys: list[str]) -> list[str]:
        """New evidence on one name can undo a merge, and so move the other's mentions."""
        return list(dict.fromkeys([*name_keys, *sorted(each for key in name_keys for each in self._names.of(key))]))


def are_proven_apart(first: Side, second: Side) -> bool:
    """Each is offered as new, or one source has results for both."""
    return (first.is_owned and second.is_owned) or not first.measured_in.isdisjoint(second.measured_in)


async def read_joins(transaction: Transaction, edited: Collection[str]) -> Joins:
    pairs = [
        (Side(row["first_key"], tuple(row["first_names"])), Side(row["second_key"], tuple(row["second_names"])))
        for row in await transaction.rows(QUERIES["read_joins"], kind=KIND)
    ]
    return Joins(await with_standings(transaction, pairs), edited)


async def with_standings(graph: Graph | Transaction, pairs: Sequence[Pair]) -> list[Pair]:
    keys = sorted({key for pair in pairs for side in pair for key in side.name_keys})
    rows = {row["key"]: row for row in await graph.rows(QUERIES["read_standings"], keys=keys)} if keys else {}

    def standing(side: Side) -> Side:
        known = [rows[key] for key in side.name_keys if key in rows]
        measured_in = frozenset(source for row in known for source in row["measured_in"])
        return side._replace(is_owned=any(row["is_owned"] for row in known), measured_in=measured_in)

    return [(standing(first), standing(second)) for first, second in pairs]


async def mark_aliases(transaction: Transaction, keys: list[str]) -> Iterable[str]:
    """A merge that is made or lost moves all names of its entities, also those that joined them later."""
    rows = await transaction.rows(QUERIES["read_aliases"], keys=keys)
    return dirty.dirty_keys(dirty.NAME, (row["key"] for row in rows))
