"""Summaries lead for a global query, and otherwise come after the texts that they are made of."""

from collections.abc import Sequence

from citeloom_domain.text.terms import terms
from citeloom_query_api.retrieval.candidates import SummaryCandidate, best_first
from citeloom_query_api.retrieval.query.cues import Cues
from citeloom_query_api.retrieval.rankers.text_match import Coverage
from citeloom_query_api.retrieval.retrievers.index import Matches, Scale
from citeloom_query_api.retrieval.retrievers.summaries import MOST_THEMES

# Relative to the summary that matches best.
LEAST_SHARE = 0.6


def rank_summaries(
    cues: Cues, summaries: Sequence[SummaryCandidate], matches: Matches, coverage: Coverage
) -> list[SummaryCandidate]:
    if cues.global_query and cues.global_query.is_overview:
        largest = max((each.size for each in summaries), default=1)
        for each in summaries:
            each.mark("overview", 1.0)
            # A user can have more traits than there is room for, and they repeat the communities.
            each.mark("size", 0.0 if each.of_kind == "trait" else each.size / largest)
        return _without_repeats(summaries)[:MOST_THEMES]
    scale = Scale.of(matches)
    for each in summaries:
        each.mark("coverage", coverage.of([each]))
        each.mark("meaning", scale.meaning(matches.by_id[each.id]))
        each.match = (each.value("coverage") + each.value("meaning")) / 2
    best = max((each.match for each in summaries), default=0.0)
    kept = [each for each in summaries if each.value("coverage") and each.match >= LEAST_SHARE * best]
    for each in kept:
        # Its other sentences may be about something else.
        each.keep([sentence for sentence in each.sentences if cues.terms.intersection(terms(sentence.text))])
    for each in kept if cues.global_query else ():
        each.mark("overview", each.match / best)
    return _without_repeats(kept)


def _without_repeats(summaries: Sequence[SummaryCandidate]) -> list[SummaryCandidate]:
    """A session, its synthesis and its community often choose the same sentence."""
    said: set[str] = set()
    ranked = best_first(summaries)
    for summary in ranked:
        summary.keep([each for each in summary.sentences if each.text not in said])
        said.update(each.text for each in summary.sentences)
    return [each for each in ranked if each.sentences]
