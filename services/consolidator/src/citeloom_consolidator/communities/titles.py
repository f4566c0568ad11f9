"""What tells a community from the others: its most typical sources, and the names for its title."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from citeloom_consolidator.communities.edges import word_id
from citeloom_consolidator.communities.graph import SourceGraph, is_source, is_stored
from citeloom_consolidator.summaries.extractive import content_terms, distinctive_terms

MAX_CANDIDATES, NAMES_IN_TITLE, LONGEST_NAME = 40, 3, 60
# A further name must be worth this share of the first.
MIN_SHARE = 0.2
UNTITLED = "Untitled"


class TopicLabel(NamedTuple):
    topic: str
    words: str
    # A source that has those words.
    source_id: str


class CommunityProfile:
    def __init__(self, web: SourceGraph, sources: Collection[str]) -> None:
        self._ties, edges = web.ties, web.hierarchy.fine.network.edges
        self._sources = sorted(sources)
        counts = Counter(node for source in sources for node in web.ties[source] if not is_source(node))
        # A topic is worth the sources here that have it, times their share of all that do.
        self._worth = {node: count**2 / max(count, len(edges.get(node, ()))) for node, count in counts.items()}

    def typical_sources(self) -> list[str]:
        """The most typical first."""
        return sorted(self._sources, key=self._typicality, reverse=True)

    def candidates(self) -> list[tuple[str, str]]:
        """The topics that could be in the title, each with the most typical source that has it."""
        tellers: dict[str, str] = {}
        for source in self.typical_sources():
            for node in self._ties[source]:
                if node in self._worth and is_stored(node) and not node.startswith("paper_"):
                    tellers.setdefault(node, source)
        return sorted(tellers.items(), key=lambda pair: self._worth[pair[0]], reverse=True)[:MAX_CANDIDATES]

    def choose(self, names: Sequence[TopicLabel], speakers: frozenset[str] = frozenset()) -> list[TopicLabel]:
        """The best, of which no two share a word."""
        pointed = [name for name in names if distinctive_terms(name.words, speakers)] or names
        ranked = sorted((name for name in pointed if len(name.words) <= LONGEST_NAME), key=self._value, reverse=True)
        chosen: list[TopicLabel] = []
        said: set[str] = set()
        for name in ranked:
            terms = content_terms(name.words)
            is_telling = self._is_shared(name) and self._value(name) >= MIN_SHARE * self._value(ranked[0])
            if terms and not terms & said and (is_telling or not chosen):
                chosen.append(name)
                said |= terms
        return chosen[:NAMES_IN_TITLE]

    def _typicality(self, source: str) -> float:
        worths = [self._worth.get(node, 0) for node in self._ties[source]]
        return math.fsum(worths) / math.sqrt(len(worths))

    def _value(self, name: TopicLabel) -> float:
        """Its own worth, and that of its words, which other phrases may have too."""
        words = self._worth_of_words(name)
        return self._worth[name.topic] + math.fsum(words) / math.sqrt(max(1, len(words)))

    def _is_shared(self, name: TopicLabel) -> bool:
        return max([self._worth[name.topic], *self._worth_of_words(name)]) > 1

    def _worth_of_words(self, name: TopicLabel) -> list[float]:
        return [self._worth.get(word_id(term), 0) for term in distinctive_terms(name.words)]


def title_of(names: Sequence[TopicLabel]) -> str:
    first, *others = [name.words for name in names] or [UNTITLED]
    # A name such as "iPhone" keeps its own case.
    return ", ".join([first[0].upper() + first[1:] if first.split()[0].islower() else first, *others])
