"""The route that places a quote or an item of evidence in its document."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Row
from citeloom_domain.parsed import Box, Extent, ParsedDocument
from citeloom_query_api.base.fields import MAX_NAME_LENGTH
from citeloom_query_api.http.access.callers import Readable
from citeloom_query_api.library.documents.intake import PDF
from citeloom_query_api.library.documents.marking import find_quote, line_boxes
from citeloom_query_api.library.documents.records import read_properties

QUERIES = queries_beside(__file__)
MAX_QUOTE_LENGTH = 1000
CONTEXT_CHARACTERS = 1500
router = APIRouter(prefix="/documents", tags=["documents"])


class Mark(BaseModel):
    page: int
    box: Box


class Excerpt(BaseModel):
    before: str
    text: str = Field(description="Empty if nothing was found.")
    after: str


class Place(BaseModel):
    title: str
    filename: str
    paper_id: str | None
    is_pdf: bool
    page: int
    marks: list[Mark] = Field(description="A result's cell, or each printed line of a quote. Only a PDF has any.")
    excerpt: Excerpt


@router.get("/{document_id}/evidence")
async def place_evidence(
    handle: Readable,
    document_id: str,
    page: Annotated[int, Query(ge=1)] = 1,
    quote: Annotated[str, Query(max_length=MAX_QUOTE_LENGTH)] = "",
    node_id: Annotated[str, Query(max_length=MAX_NAME_LENGTH, description="A result, claim or other item.")] = "",
) -> Place:
    """Where to highlight. The item decides if the document still has it, and otherwise the quote."""
    document = await read_properties(handle, document_id)
    content = await handle.files.read(document["parsed_file"]) if document.get("parsed_file") else None
    items = await handle.graph.read(QUERIES["read_item"], id=node_id, document_id=document_id) if node_id else []
    return await asyncio.to_thread(_place, document, content, next(iter(items), None), quote, page)


def _place(document: Row, content: bytes | None, item: Row | None, quote: str, page: int) -> Place:
    parsed = ParsedDocument.model_validate_json(content) if content else ParsedDocument(reader="none", text="")
    extent = (item["start"], item["end"]) if item else find_quote(parsed, quote, page)
    if item and item["cell"]:
        marks = [Mark(page=item["page"], box=item["cell"])]
    else:
        marks = [Mark(page=number, box=box) for number, box in line_boxes(parsed, *extent)] if extent else []
    return Place(
        title=document.get("title") or document["filename"],
        filename=document["filename"],
        paper_id=document.get("paper_id"),
        is_pdf=document["media_type"] == PDF,
        page=marks[0].page if marks else min(page, document.get("pages") or 1),
        marks=marks,
        excerpt=_excerpt(parsed.text, extent or (0, 0)),
    )


def _excerpt(text: str, extent: Extent) -> Excerpt:
    start, end = extent
    before, after = text[max(0, start - CONTEXT_CHARACTERS) : start], text[end : end + CONTEXT_CHARACTERS]
    return Excerpt(before=before, text=text[start:end], after=after)
