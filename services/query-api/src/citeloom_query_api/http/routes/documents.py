"""Routes for documents."""

import tempfile
from collections.abc import Iterator
from typing import IO, Annotated
from urllib.parse import quote

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel

from citeloom_common.jobs.job import Status
from citeloom_query_api.base.jobs import replay
from citeloom_query_api.base.paging import Page
from citeloom_query_api.base.problems import Problem
from citeloom_query_api.http.access.callers import Readable, Writable
from citeloom_query_api.http.dependencies import CorrelationId, Paged, Ready
from citeloom_query_api.http.uploads import MANY_FILES, ONE_FILE, READ_BYTES, receive_uploads
from citeloom_query_api.library.documents.intake import OTHER, PDF, Intake
from citeloom_query_api.library.documents.records import QUERIES, Document, read_document, read_properties

router = APIRouter(prefix="/documents", tags=["documents"])

_BINARY = {"type": "string", "format": "binary"}
_FORM = {"type": "object", "properties": {ONE_FILE: _BINARY, MANY_FILES: {"type": "array", "items": _BINARY}}}
UPLOAD_FORM = {"requestBody": {"required": True, "content": {"multipart/form-data": {"schema": _FORM}}}}


class Documents(BaseModel):
    items: list[Document]


async def _intake(handle: Writable, context: Ready, request_id: CorrelationId) -> Intake:
    return Intake(handle, context, request_id)


Changes = Annotated[Intake, Depends(_intake)]


# The body is read here and not by the framework, so that the key is checked first and the limit is a setting.
@router.post(
    "",
    status_code=202,
    responses={200: {"model": Document | Documents, "description": "The workspace has these bytes already"}},
    openapi_extra=UPLOAD_FORM,
)
async def upload_documents(
    request: Request, response: Response, intake: Changes, context: Ready
) -> Document | Documents:
    """One `file` gives its Document. Several, or any number of `files`, give a list in the same order."""
    async with receive_uploads(request, context.settings.max_upload_mb, context.stores.disk) as received:
        accepted = [await intake.accept(upload) for upload in received.uploads]
    response.status_code = 202 if any(queued for _, queued in accepted) else 200
    documents = [document for document, _ in accepted]
    return Documents(items=documents) if received.wants_list else documents[0]


@router.get("")
async def list_documents(handle: Readable, paging: Paged, status: Status | None = None) -> Page[Document]:
    rows = await handle.graph.rows(QUERIES["list_documents"], status=status, **paging.parameters)
    return paging.page(rows, lambda row: Document.of(row["document"]))


@router.get("/{document_id}")
async def get_document(handle: Readable, document_id: str) -> Document:
    return await read_document(handle, document_id)


@router.delete("/{document_id}", status_code=202, response_class=Response)
async def delete_document(intake: Changes, document_id: str) -> None:
    """The document is hidden at once. Its erasure counts as pending until every store is clean."""
    await intake.delete(document_id)


@router.post("/{document_id}/retry", status_code=202)
async def retry_document(intake: Changes, document_id: str) -> Document:
    """A failed document goes on from the stage where it failed. A partial one is read again."""
    document = await read_document(intake.workspace, document_id)
    if document.status == "partial":
        return await intake.reprocess(document_id)
    if not await replay(intake.workspace, intake.context.stores.queue, document_id, intake.correlation_id):
        raise Problem(409, "not_failed", "Only a failed or partial document can be retried. Reprocess this one.")
    return await read_document(intake.workspace, document_id)


@router.post("/{document_id}/reprocess", status_code=202)
async def reprocess_document(intake: Changes, document_id: str) -> Document:
    """Run every stage again. The document stays searchable meanwhile."""
    return await intake.reprocess(document_id)


@router.get("/{document_id}/file", response_class=Response, responses={200: {"content": {PDF: {}, OTHER: {}}}})
async def get_file(handle: Readable, document_id: str) -> Response:
    """The original file, byte for byte."""
    document = await read_properties(handle, document_id)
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


def _pieces(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        while piece := file.read(READ_BYTES):
            yield piece
