"""Having Neo4j plan recall's statements, which takes seconds, before a request needs them."""

from contextlib import suppress

from citeloom_common.graph.store import Graph
from citeloom_domain.errors import CiteloomError
from citeloom_query_api.retrieval.names.memory import find_named, words_of
from citeloom_query_api.retrieval.rankers.facts import read_facts
from citeloom_query_api.retrieval.retrievers.episodes import read_chunks, read_episodes
from citeloom_query_api.retrieval.retrievers.summaries import read_summaries
from citeloom_query_api.retrieval.retrievers.walk import walk

NOBODY = "nobody"


async def warm_recall(graph: Graph) -> None:
    with suppress(CiteloomError):
        await find_named(graph, NOBODY, [words_of(NOBODY)])
        await walk(graph, {NOBODY: 1.0})
        await read_facts(graph, [NOBODY], [NOBODY], [NOBODY])
        await read_summaries(graph, [NOBODY], [NOBODY])
        await read_episodes(graph, NOBODY)
        await read_chunks(graph, NOBODY, {}, [NOBODY])
