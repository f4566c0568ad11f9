"""A community's summary: from its sources at the fine level, and from its children's summaries above that."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from citeloom_common.graph.store import queries_beside
from citeloom_consolidator.communities.graph import SourceGraph
from citeloom_consolidator.communities.hierarchy import MIN_SUMMARISED
from citeloom_consolidator.communities.titles import NAMES_IN_TITLE, CommunityProfile, TopicLabel, title_of
from citeloom_consolidator.context import PassContext
from citeloom_consolidator.summaries.extractive import names_of_speakers
from citeloom_consolidator.summaries.summariser import SummaryRequest, delete_summaries, sentences_of, summarise
from citeloom_domain.memory.keys import community_id, community_number, community_summary_name, summary_id
from citeloom_domain.memory.summaries import Summary, SummarySentence

QUERIES = queries_beside(__file__)
EPISODES_READ, DOCUMENTS_READ, CHUNKS_READ = 60, 30, 2
SENTENCES, MAX_CHILDREN = 4, 12


class DueCommunity(NamedTuple):
    number: str
    level: int
    is_broken: bool


async def due_communities(context: PassContext) -> list[DueCommunity]:
    due = await context.read_value(QUERIES["read_due"], fewest=MIN_SUMMARISED)
    return [DueCommunity(community_number(node_id), level, is_broken) for node_id, level, is_broken in due]


async def summarise_community(context: PassContext, graph: SourceGraph, community: str) -> None:
    sources, node_id = graph.sources_in(community), community_id(context.owner, community)
    name, summary = community_summary_name(community), None
    if len(sources) >= MIN_SUMMARISED:
        profile = await asyncio.to_thread(CommunityProfile, graph, sources)
        request = SummaryRequest(name, "community", "", [], len(sources), most_sentences=SENTENCES)
        if community in graph.hierarchy.coarse.members:
            request = await _of_children(context, graph, community, profile, request)
        else:
            request = await _of_sources(context, profile, request)
        summary = await summarise(context, request, QUERIES["link_summary"], id=node_id)
    if summary is None:
        await delete_summaries(context, [summary_id(context.owner, name)])
        await context.write_query(QUERIES["note_unsummarised"], id=node_id)


async def _of_sources(context: PassContext, profile: CommunityProfile, request: SummaryRequest) -> SummaryRequest:
    groups = [await _sentences(context, profile.typical_sources())]
    names = await _names(context, profile, names_of_speakers(groups))
    return replace(request, title=title_of(names), groups=groups, title_source_ids=[each.source_id for each in names])


async def _of_children(
    context: PassContext, graph: SourceGraph, community: str, profile: CommunityProfile, request: SummaryRequest
) -> SummaryRequest:
    """One group of sentences for each of the largest children, and one for all that are too small for a summary."""
    children = {child: graph.sources_in(child) for child in graph.hierarchy.coarse.members[community]}
    largest = sorted(children, key=lambda child: (-len(children[child]), child))[:MAX_CHILDREN]
    ids = [summary_id(context.owner, community_summary_name(child)) for child in largest]
    rows = await context.read(QUERIES["read_summaries"], ids=ids)
    if not rows:
        return replace(await _of_sources(context, profile, request), level=1)
    summaries = [Summary.of(row) for row in rows]
    loose = sorted(source for sources in children.values() if len(sources) < MIN_SUMMARISED for source in sources)
    groups = [*(each.sentences for each in summaries), *([await _sentences(context, loose)] if loose else [])]
    leads = dict.fromkeys(each.title.partition(", ")[0] for each in summaries)
    return replace(
        request,
        level=1,
        title=", ".join(list(leads)[: 2 * NAMES_IN_TITLE]) if len(summaries) > 1 else summaries[0].title,
        groups=groups,
        most_sentences=max(SENTENCES, len(groups)),
        # A child's title and LLM-written text may use the words of any source that its summary draws on.
        title_source_ids=[source for row in rows for source in row["source_ids"]],
    )


async def _names(context: PassContext, profile: CommunityProfile, speakers: frozenset[str]) -> list[TopicLabel]:
    candidates = await asyncio.to_thread(profile.candidates)
    names = await context.read_value(QUERIES["read_names"], candidates=[list(each) for each in candidates])
    return profile.choose([TopicLabel(*each) for each in names if each[1]], speakers)


async def _sentences(context: PassContext, sources: Sequence[str]) -> list[SummarySentence]:
    """The sentences of the first few sources, in chronological order."""
    ids = list(sources[:EPISODES_READ])
    if context.is_library:
        ids = await context.read_value(QUERIES["read_openings"], ids=ids[:DOCUMENTS_READ], chunks=CHUNKS_READ)
    return sorted(await sentences_of(context, ids), key=_time)


def _time(sentence: SummarySentence) -> float:
    said_at = sentence.sources[0].said_at
    return said_at.timestamp() if said_at else float("inf")
