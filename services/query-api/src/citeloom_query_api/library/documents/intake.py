"""Accepting, changing, restarting and deleting documents. Each is stored before the caller gets an answer."""

from dataclasses import dataclass

import structlog
from pydantic import Field

from citeloom_common.bus.events import Topic
from citeloom_common.graph.store import Row, Transaction, queries_beside
from citeloom_common.jobs.job import Job
from citeloom_common.jobs.ledger import lock_job, read_job, save_job
from citeloom_common.stores import Workspace
from citeloom_domain.fields import Strict
from citeloom_domain.ids import stable_id
from citeloom_domain.research.catalogue import CatalogueEntry, Labels
from citeloom_domain.research.edits import CorrectHeader, change_json
from citeloom_query_api.base.context import Context
from citeloom_query_api.base.jobs import announce, replay, wait_for_erasure
from citeloom_query_api.base.problems import RETRY_AFTER, Problem, not_found
from citeloom_query_api.base.workspaces import next_generation, require_changeable
from citeloom_query_api.library.documents import records
from citeloom_query_api.library.documents.records import Document, describe_document, read_document
from citeloom_query_api.library.documents.uploads import Upload

PDF = "application/pdf"
OTHER = "application/octet-stream"
QUERIES = queries_beside(__file__)
# A document's edits are applied in the order of their ids, and this sorts before `edit`.
HEADER_EDIT = "catalogued"

log = structlog.get_logger()


class DocumentChange(Strict):
    """Each field that is sent replaces what the document had."""

    entry: CatalogueEntry | None = Field(None, description="Null removes it.")
    collections: Labels = Field([], description="Beside those of its entry.")
    tags: Labels = Field([], description="Beside those of its entry.")


@dataclass(frozen=True)
class Intake:
    workspace: Workspace
    context: Context
    correlation_id: str

    async def accept(self, upload: Upload) -> tuple[Document, bool]:
        """The upload's document, and whether it was queued by this call."""
        document_id = stable_id("doc", upload.sha256)
        if properties := await records.find_properties(self.workspace.graph, document_id):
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
        topic = first_topic((await records.read_properties(self.workspace.graph, document_id))["media_type"])

        async def restart(transaction: Transaction) -> tuple[Job, Document]:
            generation = await next_generation(transaction)
            job = await lock_document(transaction, document_id)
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

    async def change(self, document_id: str, change: DocumentChange) -> Document:
        await require_changeable(self.workspace)
        await read_document(self.workspace, document_id)

        async def save(transaction: Transaction) -> tuple[Job | None, Document]:
            generation = await next_generation(transaction)
            job = await lock_document(transaction, document_id)
            before = await describe_document(transaction, document_id, {})
            after = before.model_copy(update={name: getattr(change, name) for name in change.model_fields_set})
            old, new = (each.entry.header_fields() if each.entry else {} for each in (before, after))
            if old != new:
                await _put_header(transaction, document_id, new)
                # Only the parser knows the file's own title and year, which come back when the entry's are taken away.
                is_indexed_anew = new.get("year", before.year) != before.year or bool(old.keys() - new.keys())
                await read_again(transaction, job, generation, self.correlation_id, from_the_file=is_indexed_anew)
            document = await describe_document(transaction, document_id, _properties(after))
            return job if old != new else None, document

        job, document = await self.workspace.graph.atomically(save)
        if job:
            await announce(self.context.stores.queue, job)
        return document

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
                detail = "An earlier copy of this file is still being erased."
                raise Problem(409, "erasure_pending", detail, RETRY_AFTER)
            return None, Document.of(await records.read_properties(transaction, document_id))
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


async def lock_document(transaction: Transaction, document_id: str) -> Job:
    job = await lock_job(transaction, document_id)
    if job is None or job.erasing:
        raise not_found("document")
    return job


async def read_again(
    transaction: Transaction, job: Job, generation: int, correlation_id: str, *, from_the_file: bool
) -> None:
    """Sends a locked job back to the extractor, or to the parser, so that it takes up the user's changes."""
    if from_the_file or job.stage == "parser":
        document = await records.read_properties(transaction, job.id)
        job.restart(first_topic(document["media_type"]), generation, correlation_id)
    else:
        job.extract_again(correlation_id)
    await save_job(transaction, job)


async def _save(transaction: Transaction, job: Job, properties: Row) -> Document:
    await save_job(transaction, job)
    return await describe_document(transaction, job.id, properties)


async def _put_header(transaction: Transaction, document_id: str, fields: Row) -> None:
    change = change_json(CorrectHeader.model_validate({"fields": fields})) if fields else None
    edit_id = stable_id(HEADER_EDIT, document_id)
    await transaction.rows(QUERIES["put_header_of_entry"], id=edit_id, document_id=document_id, change_json=change)


def _properties(document: Document) -> Row:
    entry = document.entry or CatalogueEntry()
    return {
        "entry_json": document.entry and entry.model_dump_json(exclude_defaults=True),
        "citation_key": entry.citation_key,
        "collections": document.collections,
        "tags": document.tags,
        "all_collections": [*entry.collections, *document.collections],
        "all_tags": [*entry.tags, *document.tags],
    }
