"""A weighted graph, and one level of communities on it with the sums that modularity needs."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping

from graspologic_native import leiden

SEED = 1


class WeightedGraph:
    """Undirected. Weights are integers, so that sums do not depend on their order."""

    def __init__(self) -> None:
        self.edges: dict[str, dict[str, int]] = {}
        # Self-loops, which count twice in a node's degree.
        self.loops: dict[str, int] = {}
        self.degree: dict[str, int] = {}
        self.total_degree = 0

    def add(self, node: str) -> None:
        self.edges[node], self.loops[node], self.degree[node] = {}, 0, 0

    def remove(self, node: str) -> None:
        """The node must have no edges left."""
        del self.edges[node], self.loops[node], self.degree[node]

    def link(self, one: str, other: str, change: int) -> None:
        self.degree[one] += change
        self.degree[other] += change
        self.total_degree += 2 * change
        if one == other:
            self.loops[one] += change
        elif weight := self.edges[one].get(other, 0) + change:
            self.edges[one][other] = self.edges[other][one] = weight
        else:
            del self.edges[one][other], self.edges[other][one]

    def edges_among(self, nodes: Collection[str]) -> list[tuple[str, str, float]]:
        return sorted((a, b, float(w)) for a in nodes for b, w in self.edges[a].items() if a < b and b in nodes)


def leiden_groups(
    edges: list[tuple[str, str, float]], resolution: float, start: Mapping[str, str] | None = None, iterations: int = 1
) -> list[list[str]]:
    """Deterministic: the result depends on the edges and the starting groups, but not on the groups' ids."""
    if not edges:
        return []
    numbers: dict[str, int] = {}
    nodes = sorted({node for edge in edges for node in edge[:2]}) if start else []
    warm = {node: numbers.setdefault(start[node], len(numbers)) for node in nodes} if start else None
    _, found = leiden(edges, warm, resolution=resolution, iterations=iterations, seed=SEED)
    groups: dict[int, list[str]] = {}
    for node, label in sorted(found.items()):
        groups.setdefault(label, []).append(node)
    return list(groups.values())


class Partition:
    def __init__(self, resolution: float, new_id: Callable[[], str], full_degree: int = 1) -> None:
        self._resolution, self._full_degree = resolution, full_degree
        self.new_id = new_id
        self.network = WeightedGraph()
        # The communities as nodes. A degree there is a community's volume.
        self.coarse = WeightedGraph()
        self.community_of: dict[str, str] = {}
        self.members: dict[str, set[str]] = {}
        # The nodes whose community must be checked again.
        self.unsettled: set[str] = set()
        # How much weight has come to or gone from a community since it was last examined as a whole.
        self.churn: Counter[str] = Counter()
        # Where each node that has moved was before. None for a new one.
        self.origins: dict[str, str | None] = {}
        # The changes to `coarse` that the level above has yet to see.
        self.new_links: defaultdict[tuple[str, str], int] = defaultdict(int)
        self.opened_or_closed: set[str] = set()

    @property
    def resolution(self) -> float:
        """Lower while the network is small, since modularity alone would cut even a single topic into parts."""
        return self._resolution * min(1.0, math.sqrt(max(1, self.network.total_degree) / self._full_degree))

    def add(self, node: str, community: str | None = None) -> None:
        self.origins.setdefault(node, None)
        self.network.add(node)
        self._enter(node, community or self.new_id())
        self.unsettled.add(node)

    def remove(self, node: str) -> None:
        for other, weight in [*self.network.edges[node].items(), (node, self.network.loops[node])]:
            self.link(node, other, -weight)
        community = self.community_of.pop(node)
        self.origins.setdefault(node, community)
        self._leave(node, community)
        self.network.remove(node)
        self.unsettled.discard(node)

    def link(self, one: str, other: str, change: int) -> None:
        """Adds `change`, which may be negative, to an edge's weight."""
        if change:
            ours, theirs = self.community_of[one], self.community_of[other]
            self.network.link(one, other, change)
            self._link_communities(ours, theirs, change)
            self.unsettled.update((one, other))
            self.churn[ours] += abs(change)
            self.churn[theirs] += abs(change)

    def move(self, node: str, target: str) -> None:
        source = self.community_of[node]
        if source == target:
            return
        self.origins.setdefault(node, source)
        weights = self.weights_from([node])
        self._enter(node, target)
        for community, weight in weights.items():
            self._link_communities(source, community, -weight)
            self._link_communities(target, community, weight)
        if loop := self.network.loops[node]:
            self._link_communities(source, source, -loop)
            self._link_communities(target, target, loop)
        self.churn[source] += self.network.degree[node]
        self.churn[target] += self.network.degree[node]
        self._leave(node, source)

    def weights_from(self, nodes: Collection[str]) -> dict[str, int]:
        """The edge weight from these nodes to each community, without the edges among them."""
        weights: defaultdict[str, int] = defaultdict(int)
        community_of = self.community_of
        for node in nodes:
            for other, weight in self.network.edges[node].items():
                if other not in nodes:
                    weights[community_of[other]] += weight
        return weights

    def modularity(self) -> float:
        total = self.network.total_degree or 1
        expected = sum(volume**2 for volume in self.coarse.degree.values()) / total
        return (2 * sum(self.coarse.loops.values()) - self.resolution * expected) / total

    def earlier(self, node: str) -> str | None:
        return self.origins[node] if node in self.origins else self.community_of.get(node)

    def _link_communities(self, one: str, other: str, change: int) -> None:
        self.coarse.link(one, other, change)
        self.new_links[(one, other) if one < other else (other, one)] += change

    def _enter(self, node: str, community: str) -> None:
        if community not in self.members:
            self.members[community] = set()
            self.coarse.add(community)
            self.opened_or_closed.add(community)
        self.members[community].add(node)
        self.community_of[node] = community

    def _leave(self, node: str, community: str) -> None:
        self.members[community].remove(node)
        if not self.members[community]:
            del self.members[community], self.churn[community]
            self.coarse.remove(community)
            self.opened_or_closed.add(community)
