"""A source's weighted edges to its topics and to other sources, read from Neo4j."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence

from citeloom_common.graph.store import queries_beside
from citeloom_consolidator.communities.graph import WORD_PREFIX, Edges
from citeloom_consolidator.context import PassContext
from citeloom_domain.grouping import batches
from citeloom_domain.ids import digest
from citeloom_domain.text.terms import STOP_TERMS, terms

QUERIES = queries_beside(__file__)
EPISODES_PER_READ, DOCUMENTS_PER_READ = 200, 10
WEIGHTS = {
    "TAGS": 1000,
    # Each word of a concept, so that "winter campaign" and "campaign budget" are connected.
    "word": 1000,
    "MENTIONS": 1000,
    "ABOUT": 1500,
    # The subject and the value of a fact, which connects the two entities through their episode.
    "ASSERTS": 500,
    "RELATES_TO": 2000,
    "turn": 60,
    "entity": 1000,
    # A paper's node connects its own document with the documents that cite it.
    "own": 4000,
    "CITES": 1000,
}
# Enough to reach past an assistant's reply.
TURNS_BACK = 2
WORD_ID_LENGTH = 12
SECTION_NAMES = (
    "abstract, introduction, background, related work, method, approach, experiment, evaluation, result, discussion, "
    "conclusion, acknowledgement, appendix, section, table, figure, paper"
)
# Bylines and the names of sections are alike in papers on any subject.
NO_TOPICS = {"asides": ["front", "footnote"], "section_keys": [" ".join(terms(s)) for s in SECTION_NAMES.split(",")]}


async def read_edges(context: PassContext, source_ids: Sequence[str]) -> dict[str, Edges]:
    """A deleted source has no edges."""
    name, count = ("of_documents", DOCUMENTS_PER_READ) if context.is_library else ("of_episodes", EPISODES_PER_READ)
    edges_by_source: dict[str, Edges] = {source: {} for source in source_ids}
    for batch in batches(source_ids, count):
        rows = await context.read_value(QUERIES[name], ids=list(batch), turns=TURNS_BACK, **NO_TOPICS)
        edges_by_source |= {source: edge_weights(tags, links) for source, tags, links in rows}
    return edges_by_source


def edge_weights(tags: Iterable[tuple[str, str, float]], links: Iterable[tuple[str, str, float]]) -> Edges:
    """A tag is (concept, key, weight), and a link (node, kind, strength). The kinds of link to one node add up."""
    strengths: dict[tuple[str, str], float] = {}
    for node, kind, strength in (*links, *(link for tag in tags for link in _links_of_tag(*tag))):
        strengths[node, kind] = max(strength, strengths.get((node, kind), 0))
    edges: defaultdict[str, int] = defaultdict(int)
    for (node, kind), strength in strengths.items():
        edges[node] += math.ceil(WEIGHTS[kind] * strength)
    return dict(sorted(edges.items()))


def _links_of_tag(concept: str, key: str, weight: float) -> list[tuple[str, str, float]]:
    """A source's weakest phrase counts half as much as its best."""
    strength, words = (1 + weight) / 2, (word for word in key.split() if word not in STOP_TERMS)
    return [(concept, "TAGS", strength), *((word_id(word), "word", strength) for word in words)]


def word_id(term: str) -> str:
    return WORD_PREFIX + digest(term)[:WORD_ID_LENGTH]
