"""Documents as the API shows them."""

import json
from datetime import UTC, datetime

from pydantic import BaseModel, Field

from citeloom_common.graph.store import Graph, Row, Transaction, queries_beside
from citeloom_common.jobs.job import Cause, Job, StageNotice, Status, Step
from citeloom_common.stores import Workspace
from citeloom_domain.research.catalogue import CatalogueEntry
from citeloom_query_api.base.paging import Page, Paging
from citeloom_query_api.base.problems import required

QUERIES = queries_beside(__file__)


class Document(BaseModel):
    id: str
    filename: str
    status: Status
    stage: str = Field(description="The stage that it waits for, is in, or ended at.")
    error: Cause | None
    paused: Cause | None = Field(description="Why it waits for the operator, if it does.")
    warnings: list[StageNotice]
    paper_id: str | None
    title: str | None
    year: int | None
    pages: int | None
    chunks: int | None
    size: int
    sha256: str
    created_at: datetime
    history: list[Step]
    entry: CatalogueEntry | None = Field(None, description="What the user's reference manager says of it.")
    collections: list[str] = Field([], description="Beside those of its entry.")
    tags: list[str] = Field([], description="Beside those of its entry.")

    @classmethod
    def of(cls, properties: Row) -> "Document":
        job = Job.model_validate(properties)
        stored = {name: properties.get(name) for name in cls.model_fields}
        stored |= {name: properties.get(name, []) for name in ("collections", "tags")}
        stored["entry"] = json.loads(properties.get("entry_json", "null"))
        created_at = properties["created_at"].to_native().astimezone(UTC)
        return cls.model_validate(stored | dict(job) | {"stage": job.stage, "created_at": created_at})


async def find_properties(graph: Graph | Transaction, document_id: str) -> Row | None:
    row = await graph.first(QUERIES["read_document"], id=document_id)
    return row["document"] if row else None


async def read_properties(graph: Graph | Transaction, document_id: str) -> Row:
    return required(await find_properties(graph, document_id), "document")


async def read_document(workspace: Workspace, document_id: str) -> Document:
    return Document.of(await read_properties(workspace.graph, document_id))


async def page_of_documents(workspace: Workspace, paging: Paging, status: Status | None) -> Page[Document]:
    return await paging.read(workspace.graph, QUERIES["list_documents"], _document, status=status)


async def describe_document(transaction: Transaction, document_id: str, properties: Row) -> Document:
    """Sets some properties, and gives the document as it is then."""
    await transaction.rows(QUERIES["describe_document"], id=document_id, properties=properties)
    return _document(await transaction.one(QUERIES["read_document"], id=document_id))


def _document(row: Row) -> Document:
    return Document.of(row["document"])
