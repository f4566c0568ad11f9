"""Neo4j takes seconds to plan retrieval's statements, so they are run once before a request needs them."""

from contextlib import suppress

from citeloom_common.stores import Workspace
from citeloom_domain.errors import CiteloomError
from citeloom_query_api.retrieval.candidates import IndexMatch
from citeloom_query_api.retrieval.names.finder import find_names
from citeloom_query_api.retrieval.names.library import LibraryIndex
from citeloom_query_api.retrieval.names.memory import MemoryIndex
from citeloom_query_api.retrieval.retrievers.chunks import retrieve_chunks
from citeloom_query_api.retrieval.retrievers.episodes import retrieve_episodes
from citeloom_query_api.retrieval.retrievers.facts import read_facts
from citeloom_query_api.retrieval.retrievers.index import Matches
from citeloom_query_api.retrieval.retrievers.summaries import read_summaries
from citeloom_query_api.retrieval.scope import RetrievalScope
from citeloom_query_api.retrieval.signals import SEARCH_SIGNALS

# Any id will do, since only the plan is wanted.
ANY = "warm"


async def warm_search(workspace: Workspace) -> None:
    match = IndexMatch(workspace.vectors.payload(source_id=ANY, chunk_id=ANY, generation=0))
    await retrieve_chunks(RetrievalScope(workspace), SEARCH_SIGNALS, [match])


async def warm_recall(workspace: Workspace) -> None:
    graph, memory = workspace.graph, MemoryIndex(workspace.graph, ANY)
    with suppress(CiteloomError):
        await memory.state()
        await find_names(memory, ANY)
        await find_names(LibraryIndex(workspace), ANY)
        await read_facts(graph, [ANY], [ANY], [ANY])
        await read_summaries(graph, [ANY], [ANY])
        await retrieve_episodes(RetrievalScope(workspace, ANY), Matches(), node_ids=[ANY])
