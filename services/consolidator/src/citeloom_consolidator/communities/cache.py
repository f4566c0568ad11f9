"""A replica's cache of each owner's source graph, and syncing a cached graph with what is stored."""

from collections import OrderedDict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from citeloom_consolidator.communities.graph import Edges, SourceGraph, is_source, is_stored
from citeloom_consolidator.communities.modularity import move_if_better

# Past either limit, the least recently used graphs are evicted. The latest always stays.
MAX_GRAPHS, MAX_NODES = 200, 300_000


class StoredCommunity(NamedTuple):
    number: str
    level: int
    # Each save puts a new token on the owner and on the communities that it changes.
    token: str
    parent: str | None
    # It has fewer members than were written, because one was erased or a save was interrupted.
    is_broken: bool


@dataclass
class CachedGraph:
    graph: SourceGraph = field(default_factory=SourceGraph)
    token: str | None = None
    tokens: dict[str, str] = field(default_factory=dict)

    def outdated(self, stored: Collection[StoredCommunity]) -> list[str]:
        """The fine communities whose members must be read."""
        fine = (each for each in stored if each.level == 0)
        return [each.number for each in fine if each.is_broken or each.token != self.tokens.get(each.number)]

    def restore(self, stored: Collection[StoredCommunity], members: Mapping[str, Mapping[str, Edges]]) -> list[str]:
        """Syncs with all stored communities and the outdated ones' members. Returns sources with a dangling edge."""
        graph, fine = self.graph, self.graph.hierarchy.fine
        replaced = members.keys() | (self.tokens.keys() - {each.number for each in stored})
        places = {node: community for community, nodes in members.items() for node in nodes}
        held = (node for community in replaced for node in fine.members.get(community, ()))
        lost = [node for node in held if is_stored(node) and node not in places]
        suspects = {neighbour for node in lost for neighbour in graph.drop(node)} | places.keys()
        for node, community in places.items():
            (fine.move if node in fine.community_of else fine.add)(node, community)
        edges_by_source = {node: members[community][node] for node, community in places.items() if is_source(node)}
        suspects |= self._restore_edges(edges_by_source, places)
        self._restore_parents(stored)
        graph.forget_changes()
        self.tokens = {each.number: each.token for each in stored}
        # The graph matches the store at this point. The changes below will be saved.
        self._unsettle_broken(stored)
        graph.prune(sorted(suspects))
        sources = sorted(suspects & graph.edges.keys())
        return [source for source in sources if any(node not in fine.community_of for node in graph.edges[source])]

    def _restore_edges(self, edges_by_source: Mapping[str, Edges], places: Mapping[str, str]) -> set[str]:
        """Returns the nodes that have lost an edge."""
        graph, fine, words = self.graph, self.graph.hierarchy.fine, []
        for source in sorted(edges_by_source):
            for word in (
                node for node in edges_by_source[source] if not is_stored(node) and node not in fine.community_of
            ):
                fine.add(word, places[source])
                words.append(word)
        loosened = {node for source, edges in edges_by_source.items() for node in graph.set_edges(source, edges)}
        for word in words:
            move_if_better(fine, (word,))
        return loosened

    def _restore_parents(self, stored: Collection[StoredCommunity]) -> None:
        hierarchy = self.graph.hierarchy
        hierarchy.pass_up()
        for each in stored:
            if each.parent and each.number in hierarchy.fine.members:
                hierarchy.coarse.move(each.number, each.parent)

    def _unsettle_broken(self, stored: Collection[StoredCommunity]) -> None:
        """What is left of a broken community may be disconnected, so its members are placed again."""
        fine = self.graph.hierarchy.fine
        for each in stored:
            if each.is_broken:
                self.graph.erased_from.update(filter(None, (each.number, each.parent)))
                if each.number in fine.members:
                    fine.unsettled |= fine.members[each.number]
                    fine.churn[each.number] += fine.coarse.degree[each.number]


class GraphCache:
    """A graph is taken out while in use, so that one which a failure left half changed is never used again."""

    def __init__(self) -> None:
        self._graphs: OrderedDict[tuple[str, str], CachedGraph] = OrderedDict()

    def take(self, key: tuple[str, str]) -> CachedGraph | None:
        return self._graphs.pop(key, None)

    def put(self, key: tuple[str, str], cached: CachedGraph) -> None:
        self._graphs[key] = cached
        while len(self._graphs) > 1 and (len(self._graphs) > MAX_GRAPHS or self._nodes() > MAX_NODES):
            self._graphs.popitem(last=False)

    def clear(self) -> None:
        self._graphs.clear()

    def _nodes(self) -> int:
        return sum(len(cached.graph.hierarchy.fine.community_of) for cached in self._graphs.values())
