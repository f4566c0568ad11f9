"""A query for recall, parsed: its cues, the memory entities that it names, and its embeddings."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from citeloom_common.embedding.lengths import normalised
from citeloom_common.jobs.job import Cause
from citeloom_query_api.base.context import Context
from citeloom_query_api.base.encoder import QueryEncoder
from citeloom_query_api.retrieval.names.finder import find_names
from citeloom_query_api.retrieval.names.memory import MemoryIndex, MemoryState, NamedEntity
from citeloom_query_api.retrieval.query.cues import Cues, keywords_of, read_cues
from citeloom_query_api.retrieval.query.referents import Referent, find_referent
from citeloom_query_api.retrieval.scope import RetrievalScope

# More digits would only lengthen each request to the index.
DECIMALS = 5


@dataclass(frozen=True)
class ParsedQuery:
    text: str
    cues: Cues
    # In the order in which it names them.
    entities: list[NamedEntity]
    referent: Referent
    # One for each wording, or none if the embedding model cannot be used.
    embeddings: list[list[float]]
    has_memory: bool
    warnings: list[Cause]


async def parse_query(
    context: Context, scope: RetrievalScope, text: str, now: datetime, rewritten: Sequence[str] = ()
) -> ParsedQuery:
    graph, user = scope.workspace.graph, scope.user
    referent = await find_referent(graph, user, text, now, context.settings) if user else Referent()
    others = [*rewritten, *referent.wordings]
    (memory, entities), whole = await asyncio.gather(
        _from_memory(scope, text), context.encoder.encode_all([text, *others])
    )
    speakers = [each.name for each in entities if each.is_speaker]
    cues = read_cues(text, now, memory.last_written if memory else None, speakers, others)
    topics = [" ".join(keywords_of(each, speakers)) or text for each in (cues.undated, *others)]
    blended = whole if isinstance(whole, Cause) else await _blended(context.encoder, whole, topics)
    embeddings, warnings = ([], [blended]) if isinstance(blended, Cause) else (blended, [])
    return ParsedQuery(text, cues, entities, referent, embeddings, memory is not None, warnings)


async def _from_memory(scope: RetrievalScope, text: str) -> tuple[MemoryState | None, list[NamedEntity]]:
    if scope.user is None:
        return None, []
    index = MemoryIndex(scope.workspace.graph, scope.user)
    state, (names,) = await asyncio.gather(index.state(), find_names(index, text))
    return state, [entity for name in names for entity in name.meanings]


async def _blended(encoder: QueryEncoder, whole: list[list[float]], keywords: list[str]) -> list[list[float]] | Cause:
    """Each wording's vector is blended with that of its keywords, or a name and "what did" would outweigh its topic."""
    topics = await encoder.encode_all(keywords)
    if isinstance(topics, Cause):
        return topics
    return list(normalised(normalised(np.array(whole)) + normalised(np.array(topics))).round(DECIMALS).tolist())
