"""Summaries in recall. They lead for a holistic query, and otherwise come after the texts that they are made of."""

from collections.abc import Collection, Iterator, Sequence

from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Graph
from citeloom_domain.memory import keys
from citeloom_domain.memory.summaries import Summary, SummarySentence
from citeloom_domain.text.terms import terms
from citeloom_query_api.retrieval.candidates import SummaryCandidate
from citeloom_query_api.retrieval.query.cues import Cues, Span
from citeloom_query_api.retrieval.query.global_queries import GlobalQuery
from citeloom_query_api.retrieval.rankers.text_match import Coverage, Scale
from citeloom_query_api.retrieval.retrievers.index import Matches

QUERIES = queries_beside(__file__)
# With more fine communities than this, the coarse ones give the overview.
MOST_THEMES = 16
# Each with its level.
OVERVIEW = [["community", 0], ["community", 1], ["trait", 0]]
# A community's few sentences may all lie outside a period, and these are of one time each.
OF_A_PERIOD = [["community", 0], ["synthesis", 0], ["session", 0]]
# Against the summary that matches best.
LEAST_SHARE = 0.6


def is_overview(breadth: GlobalQuery | None) -> bool:
    return breadth is not None and not breadth.topic


def wanted_ids(breadth: GlobalQuery | None, matches: Matches, scale: Scale) -> list[str]:
    """For a query that is not holistic, a summary must be as close to it as any text is."""
    if is_overview(breadth):
        return []
    return [key for key, match in matches.by_id.items() if breadth or scale.meaning(match) >= 1]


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
    digests = [
        _digest(Summary.model_validate_json(stored), source_ids, spans)
        for row in rows
        for stored, source_ids in row["summaries"]
    ]
    return [each for each in (_one_level(digests) if overview else digests) if each.sentences]


def _digest(summary: Summary, source_ids: list[str], spans: Sequence[Span]) -> SummaryCandidate:
    digest = SummaryCandidate("summary", summary.id, summary.id, "", source_ids, title=summary.title)
    digest.of_kind, digest.level, digest.size = summary.kind, summary.level, summary.size
    digest.keep([each for each in summary.sentences if not spans or _is_within(each, spans)])
    return digest


def _is_within(sentence: SummarySentence, spans: Sequence[Span]) -> bool:
    times = [source.said_at for source in sentence.sources if source.said_at]
    return any(span.holds(time) for time in times for span in spans)


def _one_level(digests: list[SummaryCandidate]) -> Iterator[SummaryCandidate]:
    for owner in dict.fromkeys(keys.owner_of(each.id) for each in digests):
        own = [each for each in digests if keys.owner_of(each.id) == owner]
        fine = sum(each.of_kind == "community" and each.level == 0 for each in own)
        level = int(fine > MOST_THEMES and any(each.level for each in own))
        yield from (each for each in own if each.of_kind != "community" or each.level == level)


def rank_summaries(
    cues: Cues, digests: Sequence[SummaryCandidate], matches: Matches, coverage: Coverage
) -> list[SummaryCandidate]:
    if is_overview(cues.breadth):
        largest = max((each.size for each in digests), default=1)
        for each in digests:
            each.mark("overview", 1.0)
            # A user can have more traits than there is room for, and they repeat the communities.
            each.mark("size", 0.0 if each.of_kind == "trait" else each.size / largest)
        return _without_repeats(digests)[:MOST_THEMES]
    scale = Scale(matches)
    for each in digests:
        each.mark("coverage", coverage.of([each]))
        each.mark("meaning", scale.meaning(matches.by_id[each.id]))
        each.match = (each.value("coverage") + each.value("meaning")) / 2
    best = max((each.match for each in digests), default=0.0)
    kept = [each for each in digests if each.value("coverage") and each.match >= LEAST_SHARE * best]
    for each in kept:
        # It may be about much else too.
        each.keep([sentence for sentence in each.sentences if cues.terms.intersection(terms(sentence.text))])
    for each in kept if cues.breadth else ():
        each.mark("overview", each.match / best)
    return _without_repeats(kept)


def _without_repeats(digests: Sequence[SummaryCandidate]) -> list[SummaryCandidate]:
    """A session, its synthesis and its community often choose the same sentence."""
    said: set[str] = set()
    ranked = sorted(digests, key=lambda each: (-each.score, each.id))
    for digest in ranked:
        digest.keep([each for each in digest.sentences if each.text not in said])
        said.update(each.text for each in digest.sentences)
    return [each for each in ranked if each.sentences]
