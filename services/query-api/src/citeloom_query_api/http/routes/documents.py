"""Routes for documents."""

import tempfile
from collections.abc import Iterator
from typing import IO, Annotated
from urllib.parse import quote

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel

from citeloom_common.jobs.job import Status
from citeloom_domain.fields import MAX_NAME_LENGTH
from citeloom_query_api.base.paging import Page
from citeloom_query_api.http.access.callers import Readable, Writable
from citeloom_query_api.http.dependencies import CorrelationId, Paged, Ready
from citeloom_query_api.http.uploads import UPLOAD_FORM, receive_uploads
from citeloom_query_api.library.documents import records
from citeloom_query_api.library.documents.evidence import Place, locate_evidence
from citeloom_query_api.library.documents.intake import OTHER, PDF, DocumentChange, Intake
from citeloom_query_api.library.documents.records import Document
from citeloom_query_api.library.documents.uploads import READ_BYTES
from citeloom_query_api.library.visibility import Label, read_labels

MAX_QUOTE_LENGTH = 1000
router = APIRouter(tags=["documents"])


class Documents(BaseModel):
    items: list[Document]


async def _intake(handle: Writable, context: Ready, request_id: CorrelationId) -> Intake:
    return Intake(handle, context, request_id)


DocumentIntake = Annotated[Intake, Depends(_intake)]


# The body is read here and not by the framework, so that the key is checked first and the limit is a setting.
@router.post(
    "/documents",
    status_code=202,
    responses={200: {"model": Document | Documents, "description": "The workspace has these bytes already"}},
    openapi_extra=UPLOAD_FORM,
)
async def upload_documents(
    request: Request, response: Response, intake: DocumentIntake, context: Ready
) -> Document | Documents:
    """One `file` gives its Document. Several, or any number of `files`, give a list in the same order."""
    async with receive_uploads(request, context.settings.max_upload_mb, context.stores.disk) as received:
        accepted = [await intake.accept(upload) for upload in received.uploads]
    response.status_code = 202 if any(queued for _, queued in accepted) else 200
    documents = [document for document, _ in accepted]
    return Documents(items=documents) if received.wants_list else documents[0]


@router.get("/documents")
async def list_documents(handle: Readable, paging: Paged, status: Status | None = None) -> Page[Document]:
    return await records.page_of_documents(handle, paging, status)


@router.get("/documents/{document_id}")
async def get_document(handle: Readable, document_id: str) -> Document:
    return await records.read_document(handle, document_id)


@router.delete("/documents/{document_id}", status_code=202, response_class=Response)
async def delete_document(intake: DocumentIntake, document_id: str) -> None:
    """The document is hidden at once. Its erasure counts as pending until every store is clean."""
    await intake.delete(document_id)


@router.post("/documents/{document_id}/retry", status_code=202)
async def retry_document(intake: DocumentIntake, document_id: str) -> Document:
    """A failed document goes on from the stage where it failed. A partial one is read again."""
    return await intake.retry(document_id)


@router.post("/documents/{document_id}/reprocess", status_code=202)
async def reprocess_document(intake: DocumentIntake, document_id: str) -> Document:
    """Run every stage again. The document stays searchable meanwhile."""
    return await intake.reprocess(document_id)


@router.get(
    "/documents/{document_id}/file", response_class=Response, responses={200: {"content": {PDF: {}, OTHER: {}}}}
)
async def get_file(handle: Readable, document_id: str) -> Response:
    """The original file, byte for byte."""
    document = await records.read_properties(handle.graph, document_id)
    copy = tempfile.TemporaryFile()  # noqa: SIM115  Closed by the response.
    try:
        await handle.files.copy_to(document["file"], copy)
    except BaseException:
        copy.close()
        raise
    # Only a PDF is shown in place: an uploaded page must never run as one of ours.
    disposition = "inline" if document["media_type"] == PDF else "attachment"
    headers = {
        "Content-Disposition": f"{disposition}; filename*=UTF-8''{quote(document['filename'], safe='')}",
        "Content-Length": str(document["size"]),
    }
    return StreamingResponse(_pieces(copy), media_type=document["media_type"], headers=headers)


@router.patch("/documents/{document_id}")
async def change_document(intake: DocumentIntake, document_id: str, change: DocumentChange) -> Document:
    """If that changes the paper's header, the document is pending until all that follows has been derived."""
    return await intake.change(document_id, change)


@router.get("/labels")
async def list_labels(handle: Readable, paging: Paged) -> Page[Label]:
    """The collections and then the tags, by which search, Ask and the exports can be narrowed."""
    return paging.of(await read_labels(handle))


@router.get("/documents/{document_id}/evidence")
async def place_evidence(
    handle: Readable,
    document_id: str,
    page: Annotated[int, Query(ge=1)] = 1,
    quote: Annotated[str, Query(max_length=MAX_QUOTE_LENGTH)] = "",
    node_id: Annotated[str, Query(max_length=MAX_NAME_LENGTH, description="A result, claim or other item.")] = "",
) -> Place:
    """Where to highlight. The item decides if the document still has it, and otherwise the quote."""
    return await locate_evidence(handle, document_id, page, quote, node_id)


def _pieces(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        while piece := file.read(READ_BYTES):
            yield piece
