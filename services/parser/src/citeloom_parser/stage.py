"""The parser stage: read the file, index its chunks, and record them."""

import asyncio
import tempfile
from pathlib import Path

from citeloom_common.bus.events import Topic
from citeloom_common.embedding.dense import Embedder
from citeloom_common.embedding.fingerprint import verify_embedder
from citeloom_common.embedding.indexing import index_texts
from citeloom_common.errors import Superseded
from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Row
from citeloom_common.records.evidence import delete_outdated_evidence, write_evidence
from citeloom_common.records.projection import chunk_spec, indexed_year
from citeloom_common.vectors.store import ModelFingerprint, VectorStore
from citeloom_common.worker.stage import Stage, Work
from citeloom_domain.errors import BadInput
from citeloom_domain.memory.keys import LIBRARY
from citeloom_domain.memory.withholding import blanked, located, stored_quotes
from citeloom_domain.parsed import Notice, ParsedDocument
from citeloom_parser.associations.concepts import Tagger
from citeloom_parser.associations.sources import associate_chunks, forget_earlier_parse
from citeloom_parser.sandbox import Sandbox

QUERIES = queries_beside(__file__)


class ParserStage(Stage):
    topics = (Topic.PDF_UPLOADED, Topic.FILE_UPLOADED)

    def __init__(
        self, sandbox: Sandbox, embedder: Embedder, vectors: VectorStore, tagger: Tagger | None = None
    ) -> None:
        self._sandbox = sandbox
        self._embedder = embedder
        self._vectors = vectors
        self._tagger = tagger or Tagger(embedder)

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
        fingerprint = await self._open_index() if chunks else None
        year = await indexed_year(work.workspace.graph, work.source_id, parsed.year)
        dense = await self._index(work, fingerprint, chunks, year) if fingerprint else []
        previous = [None, *(chunk["id"] for chunk in chunks)]
        rows = [{"properties": chunk, "previous": before} for chunk, before in zip(chunks, previous, strict=False)]
        await write_evidence(work, QUERIES["write_chunks"], rows)
        await delete_outdated_evidence(work)
        if fingerprint:
            await associate_chunks(work, self._tagger, fingerprint, chunks, dense)
        if source.get("parsed_file"):
            await forget_earlier_parse(work)
        await _delete_vectors(work, work.event.generation - 1)
        await _record(work, parsed)
        return parsed.warnings

    async def clean_up(self, work: Work) -> None:
        await _delete_vectors(work, work.event.generation)

    async def _read(self, work: Work, source: Row) -> ParsedDocument:
        with tempfile.TemporaryDirectory(prefix="citeloom-") as scratch:
            path = Path(scratch) / "source"
            with path.open("w+b") as file:
                await work.workspace.files.copy_to(source["file"], file)
            return await self._sandbox.read(path, source["filename"])

    async def _open_index(self) -> ModelFingerprint:
        fingerprint = await verify_embedder(self._embedder, self._vectors)
        await self._vectors.open_for_writing(fingerprint)
        return fingerprint

    async def _index(
        self, work: Work, fingerprint: ModelFingerprint, chunks: list[Row], year: int | None
    ) -> list[list[float]]:
        """Returns each chunk's dense vector."""
        vectors = work.workspace.vectors
        specs = [chunk_spec(work.source_id, work.event.generation, chunk, year) for chunk in chunks]
        points = await index_texts(self._embedder, vectors, fingerprint, specs, before_write=work.require_wanted)
        return [point.dense for point in points]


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


async def _record(work: Work, parsed: ParsedDocument) -> None:
    files = work.workspace.files
    content = await asyncio.to_thread(lambda: parsed.model_dump_json().encode())
    name = await files.put(work.source_id, content)
    properties = {
        "parsed_file": name,
        "title": parsed.title,
        "year": parsed.year,
        "pages": parsed.page_count,
        "chunks": len(parsed.passages),
    }
    try:
        (row,) = await work.write_query(QUERIES["record_parse"], properties=properties)
    except Superseded:
        await files.delete(name)
        raise
    await files.delete(row["replaced"])
