"""Changing a document's entry, collections and tags."""

from pydantic import Field

from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Row, Transaction
from citeloom_common.jobs.job import Job
from citeloom_common.jobs.ledger import lock_job
from citeloom_domain.fields import Strict
from citeloom_domain.ids import stable_id
from citeloom_domain.research.catalogue import CatalogueEntry, Labels
from citeloom_domain.research.edits import CorrectHeader, change_json
from citeloom_query_api.base.jobs import announce
from citeloom_query_api.base.problems import not_found
from citeloom_query_api.base.workspaces import next_generation, require_changeable
from citeloom_query_api.library.documents.intake import Intake, describe_document, read_again
from citeloom_query_api.library.documents.records import Document, read_document

QUERIES = queries_beside(__file__)
# A document's edits are applied in the order of their ids, and this sorts before `edit`.
HEADER_EDIT = "catalogued"


class DocumentChange(Strict):
    """Each field that is sent replaces what the document had."""

    entry: CatalogueEntry | None = Field(None, description="Null removes it.")
    collections: Labels = Field([], description="Beside those of its entry.")
    tags: Labels = Field([], description="Beside those of its entry.")


async def change_document(intake: Intake, document_id: str, change: DocumentChange) -> Document:
    workspace = intake.workspace
    await require_changeable(workspace)
    await read_document(workspace, document_id)

    async def save(transaction: Transaction) -> tuple[Job | None, Document]:
        generation = await next_generation(transaction)
        job = await lock_job(transaction, document_id)
        if job is None or job.erasing:
            raise not_found("document")
        before = await describe_document(transaction, document_id, {})
        after = before.model_copy(update={name: getattr(change, name) for name in change.model_fields_set})
        old, new = (each.entry.header_fields() if each.entry else {} for each in (before, after))
        if old != new:
            await _put_header(transaction, document_id, new)
            # Only the parser knows the file's own title and year, which come back when the entry's are taken away.
            is_indexed_anew = new.get("year", before.year) != before.year or bool(old.keys() - new.keys())
            await read_again(transaction, job, generation, intake.correlation_id, from_the_file=is_indexed_anew)
        return job if old != new else None, await describe_document(transaction, document_id, _properties(after))

    job, document = await workspace.graph.atomically(save)
    if job:
        await announce(intake.context.stores.queue, job)
    return document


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
