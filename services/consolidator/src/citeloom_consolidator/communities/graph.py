"""The graph that is clustered: sources, each with weighted edges to its topics and to other sources.

A source is an episode or a document. A topic is a concept, an entity, a paper, or one word of a concept.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from citeloom_consolidator.communities.hierarchy import Hierarchy

Edges = dict[str, int]
WORD_PREFIX = "word_"
# Leiden runs whenever the graph has grown by this factor, so its cost for each source stays constant.
REPAIR_GROWTH = 2


class GraphScale(NamedTuple):
    # The total degree from which the full resolution applies.
    full_degree: int
    # The edge weight of a topic with only one source. The higher, the more a source must share to join others.
    lone_weight: int


# Short episodes share few words, so they are grouped readily. Even unrelated documents share some.
MEMORY_SCALE, LIBRARY_SCALE = GraphScale(2_000_000, 1), GraphScale(300_000, 150)


def is_source(node: str) -> bool:
    return node.startswith(("episode_", "doc_"))


def is_stored(node: str) -> bool:
    """A word has no node in Neo4j. It is placed again when its sources are loaded."""
    return not node.startswith(WORD_PREFIX)


class SourceGraph:
    def __init__(self, scale: GraphScale = MEMORY_SCALE) -> None:
        self.hierarchy = Hierarchy(scale.full_degree)
        self._lone_weight = scale.lone_weight
        self.edges: dict[str, Edges] = {}
        self.repaired_degree = 0
        # The sources whose edges have changed, and the communities that have lost a member to an erasure.
        self.changed_sources: set[str] = set()
        self.erased_from: set[str] = set()

    def replace_edges(self, by_source: Mapping[str, Edges]) -> None:
        """A source with no edge to a topic is small talk or was deleted, and is removed."""
        fine = self.hierarchy.fine
        kept = {source for source, edges in by_source.items() if not all(map(is_source, edges))}
        for source in sorted((by_source.keys() - kept) & self.edges.keys()):
            self.prune(self.drop(source))
        for source in sorted(kept - self.edges.keys()):
            fine.add(source)
            self.edges[source] = {}
        for source in sorted(kept):
            # An edge to a source that is not in the graph yet will come with that source.
            edges = {node: w for node, w in by_source[source].items() if node in self.edges or not is_source(node)}
            for node in sorted(node for node in edges if node not in fine.community_of):
                fine.add(node)
            if edges != self.edges[source]:
                self.changed_sources.add(source)
            self.prune(self.set_edges(source, edges))

    def set_edges(self, source: str, edges: Edges) -> list[str]:
        """Edges to unplaced nodes are recorded but get no weight. Returns the neighbours that the source has lost."""
        old, self.edges[source] = self.edges.get(source, {}), edges
        for node in old.keys() | edges.keys():
            if node in self.hierarchy.fine.community_of:
                self._weigh(source, node)
        return [node for node in old if node not in edges]

    def drop(self, node: str) -> list[str]:
        """Returns the node's neighbours."""
        neighbours = list(self.hierarchy.fine.network.edges[node])
        if node in self.edges:
            self.set_edges(node, {})
            del self.edges[node]
        self.hierarchy.fine.remove(node)
        return neighbours

    def prune(self, nodes: Iterable[str]) -> None:
        """Removes those of the nodes that are topics with no source."""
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
        return [node for child in children for node in fine.members.get(child, ()) if node in self.edges]

    def forget_changes(self) -> None:
        self.hierarchy.forget_changes()
        self.changed_sources.clear()
        self.erased_from.clear()

    def _weigh(self, source: str, node: str) -> None:
        """Two sources may each list the other. That is one edge, with the larger weight."""
        self._set(source, node, max(self.edges[source].get(node, 0), self.edges.get(node, {}).get(source, 0)))
        sources = self.hierarchy.fine.network.edges[node]
        # A topic's lone weight applies only while it has one source, so only its first two sources can change that.
        if not is_source(node) and len(sources) <= 2:
            for each_source in list(sources):
                self._set(each_source, node, self.edges[each_source][node] if len(sources) > 1 else self._lone_weight)

    def _set(self, one: str, other: str, weight: int) -> None:
        fine = self.hierarchy.fine
        fine.link(one, other, weight - fine.network.edges[one].get(other, 0))
