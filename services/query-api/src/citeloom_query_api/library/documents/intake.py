"""Accepting, restarting and deleting documents. Each is stored before the caller gets an answer."""

from dataclasses import dataclass

import structlog

from citeloom_common.bus.events import Topic
from citeloom_common.graph.store import Row, Transaction
from citeloom_common.jobs.job import Job
from citeloom_common.jobs.ledger import lock_job, read_job, save_job
from citeloom_common.stores import Workspace
from citeloom_domain.ids import stable_id
from citeloom_query_api.base.context import Context
from citeloom_query_api.base.jobs import announce, replay, wait_for_erasure
from citeloom_query_api.base.problems import RETRY_AFTER, Problem, not_found
from citeloom_query_api.base.workspaces import next_generation
from citeloom_query_api.library.documents.records import (
    QUERIES,
    Document,
    find_properties,
    read_document,
    read_properties,
)
from citeloom_query_api.library.documents.uploads import Upload

PDF = "application/pdf"
OTHER = "application/octet-stream"

log = structlog.get_logger()


@dataclass(frozen=True)
class Intake:
    workspace: Workspace
    context: Context
    correlation_id: str

    async def accept(self, upload: Upload) -> tuple[Document, bool]:
        """The upload's document, and whether it was queued by this call."""
        document_id = stable_id("doc", upload.sha256)
        if properties := await find_properties(self.workspace, document_id):
            known = Document.of(properties)
            # A file with the wrong extension is sent again under another name, with the same bytes.
            if known.status == "failed" and known.stage == "parser" and known.filename != upload.filename:
                return await self.reprocess(document_id, {"filename": upload.filename}), True
            return known, False
        # A failed erasure of the same file is retried, since it would block the upload for ever.
        await replay(self.workspace, self.context.stores.queue, document_id, self.correlation_id)
        await wait_for_erasure(self.context, self.workspace, document_id, lambda: self._is_erasing(document_id))
        return await self._add(document_id, upload)

    async def reprocess(self, document_id: str, changes: Row | None = None) -> Document:
        topic = first_topic((await read_properties(self.workspace, document_id))["media_type"])

        async def restart(transaction: Transaction) -> tuple[Job, Document]:
            generation = await next_generation(transaction)
            job = await lock_job(transaction, document_id)
            if job is None or job.erasing:
                raise not_found("document")
            job.restart(topic, generation, self.correlation_id)
            return job, await _save(transaction, job, changes or {})

        job, document = await self.workspace.graph.atomically(restart)
        await self._announce("document.restarted", job)
        return document

    async def retry(self, document_id: str) -> Document:
        if (await read_document(self.workspace, document_id)).status == "partial":
            return await self.reprocess(document_id)
        if not await replay(self.workspace, self.context.stores.queue, document_id, self.correlation_id):
            raise Problem(409, "not_failed", "Only a failed or partial document can be retried. Reprocess this one.")
        return await read_document(self.workspace, document_id)

    async def delete(self, document_id: str) -> None:
        """Hide the document at once, and queue its erasure. Asking again revives an erasure that failed."""

        async def begin(transaction: Transaction) -> Job:
            generation = await next_generation(transaction)
            job = await lock_job(transaction, document_id)
            # The dead letters show the ids of other kinds of job, which must not be deleted as documents.
            if job is None or (job.erasing and job.unfinished) or not document_id.startswith("doc_"):
                raise not_found("document")
            job.restart(Topic.SOURCE_DELETED, generation, self.correlation_id)
            await save_job(transaction, job)
            return job

        await self._announce("document.deleted", await self.workspace.graph.atomically(begin))

    async def _add(self, document_id: str, upload: Upload) -> tuple[Document, bool]:
        file = await self.workspace.files.put(document_id, upload.content)
        try:
            job, document = await self.workspace.graph.atomically(
                lambda transaction: self._record(transaction, document_id, upload, file)
            )
        except Problem:
            # Only when the record surely was not made. After an outage it may have been.
            await self.workspace.files.delete(file)
            raise
        if job is None:
            await self.workspace.files.delete(file)
        else:
            await self._announce("document.accepted", job)
        return document, job is not None

    async def _record(
        self, transaction: Transaction, document_id: str, upload: Upload, file: str
    ) -> tuple[Job | None, Document]:
        """The job is None if another request brought the same bytes first."""
        generation = await next_generation(transaction)
        if existing := await lock_job(transaction, document_id):
            if existing.erasing:
                raise Problem(
                    409, "erasure_pending", "An earlier copy of this file is still being erased.", RETRY_AFTER
                )
            return None, await _read(transaction, document_id)
        media_type = PDF if upload.is_pdf else OTHER
        job = Job(
            workspace=self.workspace.name,
            id=document_id,
            topic=first_topic(media_type),
            generation=generation,
            correlation_id=self.correlation_id,
        )
        job.enqueue()
        properties = {
            "filename": upload.filename,
            "file": file,
            "size": upload.size,
            "sha256": upload.sha256,
            "media_type": media_type,
            "position": f"{generation:020d}",
        }
        return job, await _save(transaction, job, properties)

    async def _is_erasing(self, document_id: str) -> bool:
        job = await read_job(self.workspace.graph, document_id)
        return job is not None and job.erasing and job.unfinished

    async def _announce(self, action: str, job: Job) -> None:
        await announce(self.context.stores.queue, job)
        log.info(action, workspace=job.workspace, source_id=job.id)


def first_topic(media_type: str) -> Topic:
    return Topic.PDF_UPLOADED if media_type == PDF else Topic.FILE_UPLOADED


async def read_again(
    transaction: Transaction, job: Job, generation: int, correlation_id: str, *, from_the_file: bool
) -> None:
    """Sends a locked job back to the extractor, or to the parser, so that it takes up the user's changes."""
    if from_the_file or job.stage == "parser":
        document = (await transaction.one(QUERIES["read_document"], id=job.id))["document"]
        job.restart(first_topic(document["media_type"]), generation, correlation_id)
    else:
        job.extract_again(correlation_id)
    await save_job(transaction, job)


async def describe_document(transaction: Transaction, document_id: str, properties: Row) -> Document:
    await transaction.rows(QUERIES["describe_document"], id=document_id, properties=properties)
    return await _read(transaction, document_id)


async def _save(transaction: Transaction, job: Job, properties: Row) -> Document:
    await save_job(transaction, job)
    return await describe_document(transaction, job.id, properties)


async def _read(transaction: Transaction, document_id: str) -> Document:
    return Document.of((await transaction.one(QUERIES["read_document"], id=document_id))["document"])
