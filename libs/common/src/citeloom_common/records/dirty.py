"""Dirty keys: what must be recomputed because some evidence changed.

Recomputing one kind of key may mark keys of other kinds. A source's marks are its own, so it is not
finished until all that follows from it is.
"""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Mapping
from typing import NamedTuple

from citeloom_common.graph.store import Transaction, queries_beside
from citeloom_common.worker.stage import Work

QUERIES = queries_beside(__file__)

# The kinds of key, each with what its value is. Their strings are stored.
# A paper key of a header or a reference.
PAPER = "paper"
# A document's own key. Its content has changed, which also affects the papers that cite it.
WORK = "work"
# A name's key, for all the names that share an entity with it.
ALIASES = "aliases"
# A name's key.
NAME = "name"
# A paper's id: for its resolved results, and then for its edges.
RESULTS = "sheets"
LINKS = "links"
# The id of a document or an episode, for its texts' concepts and related texts.
TEXTS = "texts"
# A method's id, for its similar methods.
SIMILARITY = "likeness"
# The critic's: a paper's id, to pick the pairs to judge; two papers' ids; and a family of datasets.
REVIEW = "review"
PAIR = "pair"
NUMBERS = "numbers"
# Memory's: the id of an episode or a document that names entities; an entity's id; and, for the critic, a slot.
MEMORY_SOURCE = "teller"
MEMORY_ENTITY = "thing"
SLOT = "slot"
# The id of a summary that has been erased, and whose vector must go.
SUMMARY = "summary"


class Recompute(NamedTuple):
    """Rebuilds one kind's part of the graph from the evidence as it is now, and returns the keys that this marks."""

    run: Callable[[Transaction, list[str]], Awaitable[Iterable[str]]]
    # Keeps each hold on the library's lock short.
    keys_per_transaction: int


def dirty_key(kind: str, value: str) -> str:
    return f"{kind}:{value}"


def dirty_keys(kind: str, values: Iterable[str | None]) -> list[str]:
    return [dirty_key(kind, value) for value in values if value]


async def mark_dirty(transaction: Transaction, source_id: str, keys: Iterable[str]) -> None:
    by_kind = defaultdict(list)
    for kind, _, value in (key.partition(":") for key in sorted(set(keys))):
        by_kind[kind].append(value)
    if by_kind:
        marks = [{"kind": kind, "keys": values} for kind, values in by_kind.items()]
        await transaction.rows(QUERIES["mark_dirty"], source_id=source_id, marks=marks)


async def unmark(transaction: Transaction, source_id: str, keys: Iterable[str]) -> None:
    """For a caller that has brought these keys up to date by other means."""
    await transaction.rows(QUERIES["unmark"], source_id=source_id, keys=sorted(keys))


async def lock_library(transaction: Transaction) -> None:
    await transaction.rows(QUERIES["lock_library"])


async def recompute_dirty_keys(
    work: Work, kinds: Mapping[str, Recompute], lock: Callable[[Transaction], Awaitable[None]] = lock_library
) -> None:
    """Clear this source's marks of these kinds, always the earliest kind first.

    A key that cannot be computed holds up no other source.
    """
    limits = {kind: recompute.keys_per_transaction for kind, recompute in kinds.items()}

    async def recompute_batch(transaction: Transaction) -> bool:
        row = await transaction.first(
            QUERIES["take_dirty_keys"], source_id=work.source_id, kinds=list(kinds), limits=limits
        )
        if row is None:
            return False
        await lock(transaction)
        await mark_dirty(transaction, work.source_id, await kinds[row["kind"]].run(transaction, row["taken"]))
        return True

    while await work.write(recompute_batch):
        pass


async def read_marks(work: Work, kind: str) -> tuple[list[str], set[str]]:
    """The ids of a job's marks of one kind, and their keys, for work that is done outside the graph."""
    marks = await work.workspace.graph.rows(QUERIES["read_marks"], source_id=work.source_id, kind=kind)
    return [mark["id"] for mark in marks], {key for mark in marks for key in mark["keys"]}


async def clear_marks(transaction: Transaction, mark_ids: list[str]) -> None:
    await transaction.rows(QUERIES["clear_marks"], ids=mark_ids)
