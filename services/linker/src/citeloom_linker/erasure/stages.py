"""Erasure is a job like any other, so an interrupted one shows as pending and finishes by itself.

The job's node goes last, since it is the only record of what is left to do. Vectors are deleted
up to the erasure's generation, so a late repeat cannot touch what was uploaded afterwards.
"""

from contextlib import suppress
from functools import partial

from citeloom_common.bus.events import Topic
from citeloom_common.bus.queue import Queue
from citeloom_common.errors import StoreDown
from citeloom_common.graph.store import Transaction, queries_beside
from citeloom_common.jobs.job import Job
from citeloom_common.jobs.ledger import add_follow_up
from citeloom_common.records.dirty import RESULTS, dirty_keys, mark_dirty
from citeloom_common.records.evidence import delete_all_evidence, delete_some_copies
from citeloom_common.records.schedule import note_change
from citeloom_common.worker.stage import Stage, Work
from citeloom_domain.memory.keys import LIBRARY
from citeloom_domain.parsed import Notice
from citeloom_linker.erasure.edits import prune_edits
from citeloom_linker.memory.erasure import delete_all_memory_vectors, delete_summary_vectors
from citeloom_linker.stage import relink_library

QUERIES = queries_beside(__file__)
DOCUMENTS_PER_BATCH = 20
NODES_PER_BATCH = 1000


class SourceEraser(Stage):
    topics = (Topic.SOURCE_DELETED,)

    def __init__(self, queue: Queue) -> None:
        self._queue = queue

    async def run(self, work: Work) -> list[Notice]:
        source = await work.source()
        await work.write(partial(prune_edits, source_id=work.source_id))
        await delete_all_evidence(work)
        while await work.write(lambda transaction: delete_some_copies(transaction, work.source_id)):
            pass
        # The materialised results quote this source, and another job may have relinked its paper already.
        results = dirty_keys(RESULTS, [source.get("paper_id")])
        await work.write(lambda transaction: mark_dirty(transaction, work.source_id, results))
        await relink_library(work)
        await work.workspace.files.delete(source.get("file"), source.get("parsed_file"))
        for vectors in (work.workspace.vectors, work.workspace.vectors.of_user(LIBRARY, "concepts")):
            await vectors.delete(source_ids=[work.source_id], up_to_generation=work.event.generation)
        await delete_summary_vectors(work, LIBRARY)
        await note_change(work, LIBRARY)
        if follow_up := await work.write(partial(_delete_source, work)):
            # The job is stored, so the sweeper sends its message if we cannot.
            with suppress(StoreDown):
                await self._queue.publish(follow_up.event())
        return []


async def _delete_source(work: Work, transaction: Transaction) -> Job | None:
    """The keys that are left pass to a job of their own.

    It starts at the linker: most are the critic's, but a second delivery of this erasure may just have marked others.
    """
    if not (await transaction.one(QUERIES["delete_source"], source_id=work.source_id))["has_marks"]:
        return None
    event = work.event
    job = await add_follow_up(
        transaction, event.workspace, Topic.ENTITIES_EXTRACTED, event.generation, event.correlation_id
    )
    await transaction.rows(QUERIES["hand_over_marks"], source_id=work.source_id, heir_id=job.id)
    return job


class WorkspaceEraser(Stage):
    topics = (Topic.WORKSPACE_DELETED,)

    async def run(self, work: Work) -> list[Notice]:
        generation = work.event.generation
        stop_documents = QUERIES["stop_documents"]
        while documents := await work.write_query(stop_documents, generation=generation, limit=DOCUMENTS_PER_BATCH):
            await work.workspace.files.delete(*(name for document in documents for name in document["files"]))
            await work.write_query(QUERIES["delete_items_by_id"], ids=[document["id"] for document in documents])
        await delete_all_memory_vectors(work)
        while (await work.write_query(QUERIES["delete_items"], limit=NODES_PER_BATCH))[0]["deleted"]:
            pass
        await work.workspace.vectors.delete(up_to_generation=generation)
        await work.write_query(QUERIES["delete_workspace"])
        return []
