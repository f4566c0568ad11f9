"""Chunks of the library: those that the index matched, and those asked for by id."""

from collections.abc import Collection, Sequence

from citeloom_common.graph.store import Row, queries_beside
from citeloom_domain.memory.withholding import corrections_of, without_blanks
from citeloom_query_api.retrieval.candidates import ChunkCandidate, IndexMatch
from citeloom_query_api.retrieval.scope import RetrievalScope
from citeloom_query_api.retrieval.signals import Signals

QUERIES = queries_beside(__file__)
_AS_STORED = ("document_id", "page", "start", "end", "box", "heading", "document_title", "filename", "year", "paper_id")


async def retrieve_chunks(
    scope: RetrievalScope,
    signals: Signals,
    matches: Sequence[IndexMatch],
    node_ids: Collection[str] = (),
    entity_ids: Collection[str] = (),
) -> list[ChunkCandidate]:
    """Each is told which of `entity_ids` it mentions. One whose sentences all state deleted facts has no text."""
    by_point = {(each.payload.chunk_id, each.payload.generation): each for each in matches}
    wanted: list[Row] = [{"id": chunk_id, "generation": generation} for chunk_id, generation in by_point]
    wanted += [{"id": node_id} for node_id in sorted(set(node_ids) - {chunk_id for chunk_id, _ in by_point})]
    if not (wanted and scope.library):
        return []
    row = await scope.workspace.graph.one(QUERIES["read_chunks"], wanted=wanted, entity_ids=sorted(entity_ids))
    chunks = (_chunk(each, signals, by_point.get((each["id"], each["generation"]))) for each in row["chunks"])
    return list(filter(scope.admits, chunks))


def _chunk(row: Row, signals: Signals, match: IndexMatch | None) -> ChunkCandidate:
    return ChunkCandidate(
        "chunk",
        row["id"],
        row["id"],
        without_blanks(row["text"]) if row["has_blanks"] else row["text"],
        source_ids=[row["document_id"]],
        title=row["document_title"] or row["filename"],
        corrections=corrections_of(row["text"], row["outdated"]),
        found_by=match,
        signals=signals,
        block_kind=row["kind"],
        stored_text=row["text"],
        mentioned=dict(row["mentioned"]),
        **{name: row[name] for name in _AS_STORED},
    )
