"""Joins the concepts that are two names of one entity. That is so or not, and does not decay."""

from functools import partial

from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Transaction
from citeloom_consolidator.run import Run
from citeloom_consolidator.strength import associations
from citeloom_consolidator.strength.rules import Pair
from citeloom_domain.memory import keys

QUERIES = queries_beside(__file__)


async def join_names(run: Run) -> None:
    if not run.is_library:
        groups = [sorted(row["concept_ids"]) for row in await run.read(QUERIES["read_merged"])]
        pairs = [Pair("same_as", group[0], other) for group in groups for other in group[1:]]
        await run.write(partial(_replace, run.owner, pairs))


async def _replace(owner: str, pairs: list[Pair], transaction: Transaction) -> None:
    kept = {"start_ids": sorted({pair.start for pair in pairs}), "edge_ids": [pair.id for pair in pairs]}
    await transaction.rows(QUERIES["drop_others"], owner_id=keys.owner_id(owner), **kept)
    if rows := [associations.edge_row(pair, weight=1.0, supports=[], times=[], parts=[]) for pair in pairs]:
        await transaction.rows(associations.QUERIES["write_associations"], rows=rows)
