"""One ranking from the rankings by meaning and by keywords."""

from collections import defaultdict
from typing import NamedTuple

from citeloom_common.vectors.index import Hit

# Keywords count for more, since a researcher's query often holds a name or a quotation.
KEYWORD_WEIGHT = 0.6


class Candidate(NamedTuple):
    chunk_id: str
    generation: int
    score: float


def fuse(dense: list[Hit], sparse: list[Hit]) -> list[Candidate]:
    """Best first, scored from 0 to 1.

    Scores are blended rather than ranks, so that one passage which holds a rare word or a whole
    quotation stays ahead of many that are only on the same subject.
    """
    scores: defaultdict[tuple[str, int], float] = defaultdict(float)
    for hits, weight in ((dense, 1 - KEYWORD_WEIGHT), (sparse, KEYWORD_WEIGHT)):
        best = max((hit.score for hit in hits), default=0)
        for hit in hits if best > 0 else ():
            scores[hit.payload.chunk_id, hit.payload.generation] += weight * max(hit.score, 0) / best
    return sorted((Candidate(*key, score) for key, score in scores.items()), key=lambda c: (-c.score, c.chunk_id))
