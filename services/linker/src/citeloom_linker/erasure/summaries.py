"""Deletes the vectors of the summaries that were erased with a source. The consolidator writes new summaries."""

from citeloom_common.records import dirty
from citeloom_common.worker.stage import Work


async def delete_summary_vectors(work: Work, owner: str) -> None:
    mark_ids, ids = await dirty.read_marks(work, dirty.SUMMARY)
    if mark_ids:
        await work.workspace.vectors.of_user(owner, "summaries").delete(source_ids=sorted(ids))
        await work.write(lambda transaction: dirty.clear_marks(transaction, mark_ids))
