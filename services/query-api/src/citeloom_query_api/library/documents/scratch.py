"""Workspaces that live for one request, in which a file is read without joining any library."""

import asyncio
import uuid
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from citeloom_common.errors import StoreDown
from citeloom_common.graph.queries import queries_beside
from citeloom_common.jobs.job import UNFINISHED
from citeloom_common.process.tasks import honour_cancellation
from citeloom_common.stores import Stores, Workspace
from citeloom_query_api.base.context import Context
from citeloom_query_api.base.jobs import announce, wait_for_jobs
from citeloom_query_api.base.problems import RETRY_AFTER, Problem
from citeloom_query_api.base.workspaces import begin_erasure
from citeloom_query_api.library.documents.intake import Intake
from citeloom_query_api.library.documents.records import Document, read_document
from citeloom_query_api.library.documents.uploads import Upload

QUERIES = queries_beside(__file__)
# Shorter than a client's usual timeout. The file waits its turn behind other uploads.
READ_SECONDS = 110
# One that is older than this was left by a server that died.
LIFETIME_SECONDS = 300


@asynccontextmanager
async def read_in_scratch(
    context: Context, upload: Upload, request_id: str
) -> AsyncIterator[tuple[Workspace, Document]]:
    stores = context.stores
    scratch = stores.workspace(f"scratch-{uuid.uuid4().hex}")
    await scratch.graph.rows(QUERIES["create_scratch"], lifetime_ms=LIFETIME_SECONDS * 1000)
    try:
        document, _ = await Intake(scratch, context, request_id).accept(upload)
        yield scratch, await _finished(context, scratch, document.id)
    finally:
        await _erase(stores, scratch.name, request_id)


async def _finished(context: Context, scratch: Workspace, document_id: str) -> Document:
    document = await wait_for_jobs(
        context,
        scratch,
        [document_id],
        read=lambda: read_document(scratch, document_id),
        until=lambda document: document.paused or document.status not in UNFINISHED,
        seconds=READ_SECONDS,
    )
    if document.status == "failed" and document.error:
        raise Problem(422, document.error.code, document.error.message)
    if document.paused:
        raise Problem(503, document.paused.code, document.paused.message, RETRY_AFTER)
    if document.status in UNFINISHED:
        late = "before the server began to stop" if context.closing.is_set() else f"within {READ_SECONDS} seconds"
        raise Problem(503, "pipeline_busy", f"The file was not read {late}.", RETRY_AFTER)
    return document


async def _erase(stores: Stores, name: str, correlation_id: str) -> None:
    """What an outage leaves is erased later, as abandoned."""
    with suppress(StoreDown, Problem):
        await announce(stores.queue, await begin_erasure(stores.workspace(name), correlation_id))


async def erase_abandoned(stores: Stores) -> None:
    """Runs until it is cancelled."""
    while True:
        with suppress(StoreDown):
            for row in await stores.graph.rows(QUERIES["list_abandoned"]):
                await _erase(stores, row["name"], "abandoned")
        honour_cancellation()
        await asyncio.sleep(LIFETIME_SECONDS)
