"""Summaries: those that match a query, or for an overview the largest."""

from collections.abc import Collection, Iterator, Sequence

from citeloom_common.graph.store import Graph, queries_beside
from citeloom_domain.memory import keys
from citeloom_domain.memory.summaries import Summary, SummarySentence
from citeloom_query_api.retrieval.candidates import Span, SummaryCandidate
from citeloom_query_api.retrieval.query.cues import Cues
from citeloom_query_api.retrieval.retrievers.index import Matches, Scale

QUERIES = queries_beside(__file__)
# With more fine communities than this, the coarse ones give the overview.
MOST_THEMES = 16
# Kinds of summary, each with its level.
OVERVIEW = [["community", 0], ["community", 1], ["trait", 0]]
# A community's few sentences may all lie outside a period, whereas a synthesis or a session is of one time.
OF_A_PERIOD = [["community", 0], ["synthesis", 0], ["session", 0]]


async def retrieve_summaries(
    graph: Graph, owners: Sequence[str], cues: Cues, matches: Matches, scale: Scale
) -> list[SummaryCandidate]:
    """Unless the query is global, a summary must be as close to it as the closest text is."""
    if cues.global_query and cues.global_query.is_overview:
        return await read_summaries(graph, owners, [], cues.spans, overview=True)
    ids = [key for key, match in matches.by_id.items() if cues.global_query or scale.meaning(match) >= 1]
    return await read_summaries(graph, owners, ids, cues.spans)


async def read_summaries(
    graph: Graph, owners: Sequence[str], ids: Collection[str], spans: Sequence[Span] = (), *, overview: bool = False
) -> list[SummaryCandidate]:
    """With `spans`, each keeps only the sentences that were said within one of them."""
    if not (owners and (ids or overview)):
        return []
    rows = await graph.read(
        QUERIES["read_summaries"],
        owners=list(owners),
        ids=list(ids),
        kinds=(OF_A_PERIOD if spans else OVERVIEW) if overview else [],
        since=min(span.begins for span in spans).isoformat() if spans else None,
        until=max(span.ends for span in spans).isoformat() if spans else None,
        limit=MOST_THEMES + 1,
    )
    found = (each for row in rows for each in row["summaries"])
    summaries = [_candidate(Summary.model_validate_json(stored), source_ids, spans) for stored, source_ids in found]
    return [each for each in (_one_level(summaries) if overview else summaries) if each.sentences]


def _candidate(stored: Summary, source_ids: list[str], spans: Sequence[Span]) -> SummaryCandidate:
    summary = SummaryCandidate("summary", stored.id, stored.id, "", source_ids, title=stored.title)
    summary.of_kind, summary.level, summary.size = stored.kind, stored.level, stored.size
    summary.keep([each for each in stored.sentences if not spans or _is_within(each, spans)])
    return summary


def _is_within(sentence: SummarySentence, spans: Sequence[Span]) -> bool:
    times = [source.said_at for source in sentence.sources if source.said_at]
    return any(span.holds(time) for time in times for span in spans)


def _one_level(summaries: list[SummaryCandidate]) -> Iterator[SummaryCandidate]:
    for owner in dict.fromkeys(keys.owner_of(each.id) for each in summaries):
        own = [each for each in summaries if keys.owner_of(each.id) == owner]
        fine = sum(each.of_kind == "community" and each.level == 0 for each in own)
        level = int(fine > MOST_THEMES and any(each.level for each in own))
        yield from (each for each in own if each.of_kind != "community" or each.level == level)
