"""The projection from nodes to vector points: each point's id, text and payload.

The services index through it, and `reconcile` and `reembed` rebuild through it, so both give the same points. Stored
points depend on every rule here.
"""

from collections.abc import Iterable, Sequence
from typing import cast

import numpy as np
from numpy.typing import ArrayLike

from citeloom_common.embedding.indexing import PointSpec
from citeloom_common.embedding.lengths import normalised
from citeloom_common.graph.store import Graph, Row
from citeloom_common.records.evidence import read_changes
from citeloom_domain.memory.assertions import corrected
from citeloom_domain.memory.episodes import Episode
from citeloom_domain.memory.keys import passage_id
from citeloom_domain.memory.markers import without_recalled
from citeloom_domain.memory.spelling import spelling_of
from citeloom_domain.memory.summaries import Summary
from citeloom_domain.parsed import Block, ParsedDocument
from citeloom_domain.research.edits import CorrectHeader
from citeloom_domain.text.chunking import cut_passages
from citeloom_domain.text.sentences import trim

BLEND_DECIMALS = 6


async def indexed_year(graph: Graph, document_id: str, parsed_year: int | None) -> int | None:
    """Search filters by the year in the index, so a year that the user has corrected overrides the parsed one."""
    changes = (await read_changes(graph, document_id)).values()
    years = [each.fields["year"] for each in changes if isinstance(each, CorrectHeader) and "year" in each.fields]
    return cast(int | None, years[-1]) if years else parsed_year


def chunk_spec(document_id: str, generation: int, chunk: Row, year: int | None) -> PointSpec:
    """The heading is prepended, since a passage often does not name its topic."""
    heading, text = chunk["heading"], chunk["text"]
    text = f"{heading}\n{text}" if heading and heading not in text else text
    return PointSpec(None, document_id, chunk["id"], generation, text, year=year)


def episode_specs(episode: Episode) -> list[PointSpec]:
    """One for each passage, with the title and speaker prepended.

    Recalled text is left out, or it would be found again beside its own source.
    """
    text = without_recalled(episode.text)
    start, end = trim(text, 0, len(text))
    blocks = [Block("paragraph", start, end)] if start < end else []
    return [
        PointSpec(
            "episodes",
            episode.id,
            passage_id(episode.id, (passage.start, passage.end)),
            episode.generation,
            ": ".join(filter(None, (episode.title, episode.speaker, text[passage.start : passage.end]))),
        )
        for passage in cut_passages(ParsedDocument(reader="episode", text=text, blocks=blocks))
    ]


def concept_spec(
    source_id: str, generation: int, concept_id: str, phrase: str, parent_ids: Iterable[str] = ()
) -> PointSpec:
    """A concept has one point for each source that it tags. Its dense vector comes from `blend`."""
    chunk_id = f"{concept_id}:{source_id}"
    return PointSpec("concepts", source_id, chunk_id, generation, phrase, parent_ids=tuple(sorted(parent_ids)))


def blend(phrase: ArrayLike, parents: Sequence[Sequence[float]], phrase_weight: float) -> list[float]:
    """A phrase's vector, mixed with the mean of its passages' vectors, which tells its senses apart."""
    parent = normalised(normalised(np.asarray(parents, dtype=float)).mean(axis=0))
    mixed = normalised(phrase_weight * normalised(np.asarray(phrase, dtype=float)) + (1 - phrase_weight) * parent)
    return list(mixed.round(BLEND_DECIMALS).tolist())


def assertion_spec(episode_id: str, generation: int, stored: Row) -> PointSpec:
    """A fact is indexed by its assertions, so that each point is erased with its own episode."""
    assertion, _ = corrected(stored["assertion_json"], stored["correction_json"])
    return PointSpec("facts", episode_id, stored["id"], generation, assertion.text)


def entity_spec(entity_id: str, generation: int, name: str) -> PointSpec:
    """Of a memory entity. Only the core of its name is embedded, while keywords match the whole name."""
    return PointSpec("things", entity_id, entity_id, generation, spelling_of(name).core, keywords=name)


def summary_spec(summary: Summary) -> PointSpec:
    """The generation is fixed, so that a rewritten summary overwrites its point."""
    return PointSpec("summaries", summary.id, summary.id, 0, f"{summary.title}: {summary.text}")
