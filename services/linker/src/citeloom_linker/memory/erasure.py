"""Erases all that is kept of one user: their memory and their sessions."""

from citeloom_common.bus.events import Topic
from citeloom_common.graph.store import queries_beside
from citeloom_common.records import dirty
from citeloom_common.vectors.store import MEMORY_PARTS
from citeloom_common.worker.stage import Stage, Work
from citeloom_domain.memory import keys
from citeloom_domain.parsed import Notice

QUERIES = queries_beside(__file__)
NODES_PER_BATCH = 500


class MemoryEraser(Stage):
    topics = (Topic.MEMORY_DELETED,)

    async def run(self, work: Work) -> list[Notice]:
        user = keys.owner_of(work.source_id)
        for name in ("delete_memory", "delete_session_items"):
            while (await work.write_query(QUERIES[name], user=user, limit=NODES_PER_BATCH))[0]["deleted"]:
                pass
        await _delete_vectors(work, user)
        await work.write_query(QUERIES["delete_owner"], user=user, owner_id=keys.owner_id(user))
        return []


async def delete_all_memory_vectors(work: Work) -> None:
    """For a workspace's erasure, while the graph still tells which users it has."""
    owners = await work.write_query(QUERIES["stop_owners"])
    for user in (keys.LIBRARY, *(keys.owner_of(owner["id"]) for owner in owners)):
        await _delete_vectors(work, user)


async def delete_summary_vectors(work: Work, owner: str) -> None:
    """Those of the summaries that were erased with a source. The consolidator writes new summaries."""
    mark_ids, ids = await dirty.read_marks(work, dirty.SUMMARY)
    if mark_ids:
        await work.workspace.vectors.of_user(owner, "summaries").delete(source_ids=sorted(ids))
        await work.write(lambda transaction: dirty.clear_marks(transaction, mark_ids))


async def _delete_vectors(work: Work, user: str) -> None:
    for part in MEMORY_PARTS:
        await work.workspace.vectors.of_user(user, part).delete(up_to_generation=work.event.generation)
