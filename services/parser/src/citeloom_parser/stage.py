"""The parser stage: read the file, index its chunks, and record them."""

import asyncio
import tempfile
from pathlib import Path

from citeloom_common.bus.events import Topic
from citeloom_common.embedding.dense import Embedder, verify_embedder
from citeloom_common.embedding.indexing import index_texts
from citeloom_common.errors import Superseded
from citeloom_common.graph.store import Row, queries_beside
from citeloom_common.records import dirty
from citeloom_common.records.evidence import delete_outdated_evidence, write_evidence
from citeloom_common.records.projection import chunk_spec, indexed_year
from citeloom_common.vectors.store import VectorStore
from citeloom_common.worker.stage import Stage, Work
from citeloom_domain.errors import BadInput
from citeloom_domain.memory.keys import LIBRARY
from citeloom_domain.memory.withholding import blanked, located, stored_quotes
from citeloom_domain.parsed import Notice, ParsedDocument
from citeloom_parser.concepts import ConceptIndexer, TaggedText, tag_chunks
from citeloom_parser.sandbox import Sandbox

QUERIES = queries_beside(__file__)


class ParserStage(Stage):
    topics = (Topic.PDF_UPLOADED, Topic.FILE_UPLOADED)

    def __init__(
        self, sandbox: Sandbox, embedder: Embedder, vectors: VectorStore, concepts: ConceptIndexer | None = None
    ) -> None:
        self._sandbox = sandbox
        self._embedder = embedder
        self._vectors = vectors
        self._concepts = concepts or ConceptIndexer(embedder)

    async def check(self) -> None:
        await self._vectors.backend.ping()
        await verify_embedder(self._embedder, self._vectors)

    async def run(self, work: Work) -> list[Notice]:
        """The earlier parse stays searchable until this one has replaced it."""
        source = await work.source()
        parsed = await self._read(work, source)
        if not (parsed.passages or any(notice.partial for notice in parsed.warnings)):
            raise BadInput("The file holds no text.", code="no_text")
        chunks = _chunks(parsed, source)
        texts = await asyncio.to_thread(tag_chunks, work.source_id, work.event.generation, chunks)
        year = await indexed_year(work.workspace.graph, work.source_id, parsed.year)
        if chunks:
            await self._index(work, chunks, texts, year)
        await write_evidence(work, QUERIES["write_chunks"], _chunk_rows(work.source_id, chunks, texts))
        await delete_outdated_evidence(work)
        await _delete_vectors(work, work.event.generation - 1)
        await _record(work, parsed, year)
        return parsed.warnings

    async def clean_up(self, work: Work) -> None:
        await _delete_vectors(work, work.event.generation)

    async def _read(self, work: Work, source: Row) -> ParsedDocument:
        with tempfile.TemporaryDirectory(prefix="citeloom-") as scratch:
            path = Path(scratch) / "source"
            with path.open("w+b") as file:
                await work.workspace.files.copy_to(source["file"], file)
            return await self._sandbox.read(path, source["filename"])

    async def _index(self, work: Work, chunks: list[Row], texts: list[TaggedText], year: int | None) -> None:
        fingerprint = await verify_embedder(self._embedder, self._vectors)
        await self._vectors.open_for_writing(fingerprint)
        specs = [chunk_spec(work.source_id, work.event.generation, chunk, year) for chunk in chunks]
        vectors = work.workspace.vectors
        points = await index_texts(self._embedder, vectors, fingerprint, specs, before_write=work.require_wanted)
        dense = {point.payload.chunk_id: point.dense for point in points}
        await self._concepts.index(work.workspace, LIBRARY, fingerprint, [(text, [dense[text.id]]) for text in texts])


def _chunk_rows(document_id: str, chunks: list[Row], texts: list[TaggedText]) -> list[Row]:
    tags = {text.id: text.properties(LIBRARY) for text in texts}
    marks = {"dirty_keys": [dirty.dirty_key(dirty.TEXTS, document_id)]}
    previous = [None, *(chunk["id"] for chunk in chunks)]
    return [
        {"properties": chunk | tags.get(chunk["id"], {}) | marks, "previous": before}
        for chunk, before in zip(chunks, previous, strict=False)
    ]


async def _delete_vectors(work: Work, up_to_generation: int) -> None:
    for vectors in (work.workspace.vectors, work.workspace.vectors.of_user(LIBRARY, "concepts")):
        await vectors.delete(source_ids=[work.source_id], up_to_generation=up_to_generation)


def _chunks(parsed: ParsedDocument, source: Row) -> list[Row]:
    """The chunk rows, with the sentences of facts that the user has deleted blanked out."""
    withheld = located(stored_quotes(source.get("withheld_json")), parsed.text)
    chunks, text = [], blanked(parsed.text, (each.extent for each in withheld))
    for position, passage in enumerate(parsed.passages):
        span = parsed.locate(passage.start, passage.end)
        chunks.append(
            {
                "id": passage.chunk_id(source["id"]),
                "position": position,
                "kind": passage.kind,
                "heading": passage.heading,
                "text": text[passage.start : passage.end],
                "source_name": parsed.title or source["filename"],
                "source_file": source["filename"],
                "origin": parsed.reader,
                **span._asdict(),
            }
        )
    return chunks


async def _record(work: Work, parsed: ParsedDocument, year: int | None) -> None:
    files = work.workspace.files
    content = await asyncio.to_thread(lambda: parsed.model_dump_json().encode())
    name = await files.put(work.source_id, content)
    properties = {
        "parsed_file": name,
        "title": parsed.title,
        "year": year,
        "pages": parsed.page_count,
        "chunks": len(parsed.passages),
    }
    try:
        (row,) = await work.write_query(QUERIES["record_parse"], properties=properties)
    except Superseded:
        await files.delete(name)
        raise
    await files.delete(row["replaced"])
