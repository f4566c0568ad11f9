"""Writing and deleting evidence, and reading the user's edits, which are evidence of the highest rank.

Each change marks the keys that it affects, in the same transaction. That one rule is what makes retries, any upload
order, reprocessing and deletion come out the same.
"""

from collections.abc import Iterable, Sequence
from functools import partial

from citeloom_common.graph.store import Graph, Query, Row, Transaction, queries_beside
from citeloom_common.records.dirty import mark_dirty
from citeloom_common.worker.stage import Work
from citeloom_domain.grouping import batches
from citeloom_domain.research.edits import CHANGE, Change

QUERIES = queries_beside(__file__)
# Far below what Neo4j's smallest heap holds, and far above the cost of one transaction.
ROWS_PER_WRITE = 400

COPIES_PER_BATCH = 500


async def write_evidence(work: Work, query: Query, rows: Sequence[Row]) -> None:
    """Run a statement over `$rows` in batches.

    Each row has the `properties` of one node, to which its source, stage, topic, generation and run are added.
    Its `dirty_keys` property names what must be recomputed when it is written or deleted.
    A statement that overwrites a node's keys returns the old ones as `keys`.
    """
    origin = {
        "source_id": work.source_id,
        "stage": work.stage,
        "topic_written": work.event.topic.value,
        "generation": work.event.generation,
        "run": work.event.run,
    }

    async def write(batch: Sequence[Row], transaction: Transaction) -> None:
        with_origin = [row | {"properties": row["properties"] | origin} for row in batch]
        outdated = [row["keys"] for row in await transaction.rows(query, source_id=work.source_id, rows=with_origin)]
        await _mark_dirty(work, transaction, [*outdated, *(row["properties"].get("dirty_keys", []) for row in batch)])

    for batch in batches(rows, ROWS_PER_WRITE):
        await work.write(partial(write, batch))


async def delete_outdated_evidence(work: Work) -> None:
    """Delete what earlier runs or passes of this stage wrote and this one did not write again."""
    await _delete(work, work.stage)


async def delete_all_evidence(work: Work) -> None:
    await _delete(work, None)


async def _delete(work: Work, stage: str | None) -> None:
    async def delete_batch(transaction: Transaction) -> int:
        current = {"stage": stage, "run": work.event.run, "topic": work.event.topic.value}
        rows = await transaction.rows(
            QUERIES["delete_evidence"], source_id=work.source_id, limit=ROWS_PER_WRITE, **current
        )
        await _mark_dirty(work, transaction, (row["keys"] for row in rows))
        return len(rows)

    while await work.write(delete_batch) == ROWS_PER_WRITE:
        pass


async def _mark_dirty(work: Work, transaction: Transaction, key_lists: Iterable[list[str]]) -> None:
    await mark_dirty(transaction, work.source_id, (key for keys in key_lists for key in keys))


async def delete_some_copies(transaction: Transaction, source_id: str) -> bool:
    """Whether there were any. Repeat it until there are none."""
    rows = await transaction.rows(QUERIES["delete_copies"], source_id=source_id, limit=COPIES_PER_BATCH)
    await mark_dirty(transaction, source_id, (key for row in rows for key in row["keys"]))
    return bool(rows)


async def read_changes(graph: Graph | Transaction, scope: str) -> dict[str, Change]:
    """By the edit's id, oldest first. The scope is a document's id, or LIBRARY."""
    return {
        row["id"]: CHANGE.validate_json(row["change"]) for row in await graph.rows(QUERIES["read_edits"], scope=scope)
    }
