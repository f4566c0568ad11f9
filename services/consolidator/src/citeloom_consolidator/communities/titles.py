"""What sets a community apart: its most typical sources, and the topics for its title."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from citeloom_consolidator.communities.edges import word_id
from citeloom_consolidator.communities.graph import SourceGraph, is_source, is_stored
from citeloom_consolidator.summaries.extractive import content_terms, distinctive_terms

MAX_CANDIDATES, NAMES_IN_TITLE, LONGEST_NAME = 40, 3, 60
# Each further name needs this share of the first one's score.
MIN_SHARE = 0.2
UNTITLED = "Untitled"


class TopicLabel(NamedTuple):
    topic: str
    words: str
    # A source that has those words.
    source_id: str


class CommunityProfile:
    def __init__(self, graph: SourceGraph, sources: Collection[str]) -> None:
        self._edges, edges = graph.edges, graph.hierarchy.fine.network.edges
        self._sources = sorted(sources)
        counts = Counter(node for source in sources for node in graph.edges[source] if not is_source(node))
        # A topic's salience is its number of sources here, times their share of all its sources.
        self._salience = {node: count**2 / max(count, len(edges.get(node, ()))) for node, count in counts.items()}

    def typical_sources(self) -> list[str]:
        """The most typical first."""
        return sorted(self._sources, key=self._typicality, reverse=True)

    def candidates(self) -> list[tuple[str, str]]:
        """The topics that could be in the title, each with the most typical source that has it."""
        sources: dict[str, str] = {}
        for source in self.typical_sources():
            for node in self._edges[source]:
                if node in self._salience and is_stored(node) and not node.startswith("paper_"):
                    sources.setdefault(node, source)
        return sorted(sources.items(), key=lambda pair: self._salience[pair[0]], reverse=True)[:MAX_CANDIDATES]

    def choose(self, names: Sequence[TopicLabel], speakers: frozenset[str] = frozenset()) -> list[TopicLabel]:
        """The best names, no two of which share a word."""
        distinctive = [name for name in names if distinctive_terms(name.words, speakers)] or names
        ranked = sorted(
            (name for name in distinctive if len(name.words) <= LONGEST_NAME), key=self._score, reverse=True
        )
        chosen: list[TopicLabel] = []
        said: set[str] = set()
        for name in ranked:
            terms = content_terms(name.words)
            is_salient = self._is_shared(name) and self._score(name) >= MIN_SHARE * self._score(ranked[0])
            if terms and not terms & said and (is_salient or not chosen):
                chosen.append(name)
                said |= terms
        return chosen[:NAMES_IN_TITLE]

    def _typicality(self, source: str) -> float:
        saliences = [self._salience.get(node, 0) for node in self._edges[source]]
        return math.fsum(saliences) / math.sqrt(len(saliences))

    def _score(self, name: TopicLabel) -> float:
        """The topic's salience plus that of its words, which other phrases may share."""
        words = self._word_saliences(name)
        return self._salience[name.topic] + math.fsum(words) / math.sqrt(max(1, len(words)))

    def _is_shared(self, name: TopicLabel) -> bool:
        return max([self._salience[name.topic], *self._word_saliences(name)]) > 1

    def _word_saliences(self, name: TopicLabel) -> list[float]:
        return [self._salience.get(word_id(term), 0) for term in distinctive_terms(name.words)]


def title_of(names: Sequence[TopicLabel]) -> str:
    first, *others = [name.words for name in names] or [UNTITLED]
    # A name such as "iPhone" keeps its own case.
    return ", ".join([first[0].upper() + first[1:] if first.split()[0].islower() else first, *others])
