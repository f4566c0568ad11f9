"""What is clustered: sources, each tied to its topics and to other sources.

A source is an episode or a document. A topic is a concept, an entity, a paper, or one word of a concept.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from citeloom_consolidator.communities.hierarchy import Hierarchy

Edges = dict[str, int]
WORD_PREFIX = "word_"
# Leiden runs whenever the network has grown by this factor, so its cost for each source stays constant.
REPAIR_GROWTH = 2


class GraphScale(NamedTuple):
    # The total degree from which the full resolution applies.
    full_degree: int
    # Of a topic that only one source has. The more it weighs, the more a source must share to join others.
    lone_weight: int


# Short episodes share few words and need help to hold together. Documents on any two subjects share some.
MEMORY_SCALE, LIBRARY_SCALE = GraphScale(2_000_000, 1), GraphScale(300_000, 150)


def is_source(node: str) -> bool:
    return node.startswith(("episode_", "doc_"))


def is_stored(node: str) -> bool:
    """A word has no node in the graph. It is placed again when its sources are read."""
    return not node.startswith(WORD_PREFIX)


class SourceGraph:
    def __init__(self, scale: GraphScale = MEMORY_SCALE) -> None:
        self.hierarchy = Hierarchy(scale.full_degree)
        self._lone_weight = scale.lone_weight
        self.ties: dict[str, Edges] = {}
        self.repaired_degree = 0
        # The sources whose ties have changed, and the communities that have lost a member to an erasure.
        self.retied: set[str] = set()
        self.shaken: set[str] = set()

    def tie(self, told: Mapping[str, Edges]) -> None:
        """Replace some sources' ties. One with no topic is small talk, or is gone, and leaves."""
        fine, kept = self.hierarchy.fine, {source for source, ties in told.items() if not all(map(is_source, ties))}
        for source in sorted((told.keys() - kept) & self.ties.keys()):
            self.prune(self.drop(source))
        for source in sorted(kept - self.ties.keys()):
            fine.add(source)
            self.ties[source] = {}
        for source in sorted(kept):
            # A source that has yet to be taken in will bring the tie with it.
            ties = {node: weight for node, weight in told[source].items() if node in self.ties or not is_source(node)}
            for node in sorted(node for node in ties if node not in fine.community_of):
                fine.add(node)
            if ties != self.ties[source]:
                self.retied.add(source)
            self.prune(self.set_ties(source, ties))

    def set_ties(self, source: str, ties: Edges) -> list[str]:
        """Those to nodes that are not placed are only noted. Gives the nodes that it is no longer tied to."""
        old, self.ties[source] = self.ties.get(source, {}), ties
        for node in old.keys() | ties.keys():
            if node in self.hierarchy.fine.community_of:
                self._weigh(source, node)
        return [node for node in old if node not in ties]

    def drop(self, node: str) -> list[str]:
        """Gives its neighbours."""
        neighbours = list(self.hierarchy.fine.network.edges[node])
        if node in self.ties:
            self.set_ties(node, {})
            del self.ties[node]
        self.hierarchy.fine.remove(node)
        return neighbours

    def prune(self, nodes: Iterable[str]) -> None:
        """Remove those that are topics of no source."""
        fine = self.hierarchy.fine
        for node in nodes:
            if not is_source(node) and fine.network.edges.get(node) == {}:
                fine.remove(node)

    def settle(self) -> None:
        self.hierarchy.settle()
        if self.hierarchy.fine.network.total_degree > REPAIR_GROWTH * self.repaired_degree:
            self.repair()

    def repair(self) -> None:
        self.hierarchy.repair()
        self.repaired_degree = self.hierarchy.fine.network.total_degree

    def sources_in(self, community: str) -> list[str]:
        fine, coarse = self.hierarchy.fine, self.hierarchy.coarse
        children = coarse.members.get(community, (community,))
        return [node for child in children for node in fine.members.get(child, ()) if node in self.ties]

    def forget_changes(self) -> None:
        self.hierarchy.forget_changes()
        self.retied.clear()
        self.shaken.clear()

    def _weigh(self, source: str, node: str) -> None:
        """Two sources may each have a tie to the other, which is one edge."""
        self._set(source, node, max(self.ties[source].get(node, 0), self.ties.get(node, {}).get(source, 0)))
        tellers = self.hierarchy.fine.network.edges[node]
        # Only a topic's first or second source changes whether it is lone.
        if not is_source(node) and len(tellers) <= 2:
            for teller in list(tellers):
                self._set(teller, node, self.ties[teller][node] if len(tellers) > 1 else self._lone_weight)

    def _set(self, one: str, other: str, weight: int) -> None:
        fine = self.hierarchy.fine
        fine.link(one, other, weight - fine.network.edges[one].get(other, 0))
