"""The signals that come from a text's own words."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from citeloom_query_api.retrieval.candidates import Candidate
from citeloom_query_api.retrieval.query.cues import Cues
from citeloom_query_api.retrieval.retrievers.index import Scale

PHRASES_FOR_FULL = 2


class Coverage:
    """How much of the query some texts hold. A word weighs more the fewer candidates have it."""

    def __init__(self, cues: Cues, candidates: Sequence[Candidate]) -> None:
        places = {term: place for place, forms in enumerate(cues.wanted) for term in forms}
        self._held = {each: {places[term] for term in each.term_set.intersection(places)} for each in candidates}
        counts = Counter(place for held in self._held.values() for place in held)
        self._weights = {place: math.log(1 + len(candidates) / count) for place, count in counts.items()}
        self._total = sum(self._weights.values()) or 1.0

    def of(self, candidates: Iterable[Candidate]) -> float:
        places = {place for each in candidates for place in self._held[each]}
        return sum(self._weights[place] for place in places) / self._total


def mark_matches(candidates: Iterable[Candidate], scale: Scale, keyword_share: float = 1.0) -> None:
    for candidate in candidates:
        if match := candidate.found_by:
            candidate.mark("keywords", keyword_share * match.keywords)
            candidate.mark("meaning", scale.meaning(match))
            candidate.match = (candidate.value("keywords") + candidate.value("meaning")) / 2


def keyword_shares(coverage: Coverage, *kinds: Iterable[Candidate]) -> list[float]:
    """Each kind's keyword scores have a scale of their own. One whose best text holds less of the query counts less."""
    best = [max((coverage.of([each]) for each in kind), default=0.0) for kind in kinds]
    return [each / max(best) if each else 0.0 for each in best]


def mark_phrases(cues: Cues, candidates: Iterable[Candidate]) -> None:
    pairs = {(first[0], second[0]) for first, second in pairwise(cues.wanted)}
    firsts = {first for first, _ in pairs}
    for candidate in (each for each in candidates if not firsts.isdisjoint(each.term_set)):
        candidate.mark("phrase", min(1.0, len(pairs.intersection(pairwise(candidate.terms))) / PHRASES_FOR_FULL))
