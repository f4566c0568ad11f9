"""A replica's copy of an owner's communities, and bringing it up to date with what is stored."""

from collections import OrderedDict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from citeloom_consolidator.communities.graph import Edges, SourceGraph, is_source, is_stored
from citeloom_consolidator.communities.modularity import move_if_better

# Past either, the copies that were used longest ago are let go. The latest always stays.
MAX_GRAPHS, MAX_NODES = 200, 300_000


class StoredCommunity(NamedTuple):
    """A community's node."""

    number: str
    level: int
    # Every save has a token of its own, and puts it on the owner and on the communities that it touches.
    token: str
    parent: str | None
    # It has fewer members than were written: one was erased, or a save was cut off.
    is_broken: bool


@dataclass
class CachedGraph:
    web: SourceGraph = field(default_factory=SourceGraph)
    token: str | None = None
    tokens: dict[str, str] = field(default_factory=dict)

    def outdated(self, stored: Collection[StoredCommunity]) -> list[str]:
        """The fine communities whose members must be read."""
        fine = (each for each in stored if each.level == 0)
        return [each.number for each in fine if each.is_broken or each.token != self.tokens.get(each.number)]

    def restore(self, stored: Collection[StoredCommunity], members: Mapping[str, Mapping[str, Edges]]) -> list[str]:
        """Takes all communities, and the members of the outdated. Gives the sources that are tied to something lost."""
        web, fine = self.web, self.web.hierarchy.fine
        replaced = members.keys() | (self.tokens.keys() - {each.number for each in stored})
        places = {node: community for community, nodes in members.items() for node in nodes}
        held = (node for community in replaced for node in fine.members.get(community, ()))
        lost = [node for node in held if is_stored(node) and node not in places]
        suspects = {neighbour for node in lost for neighbour in web.drop(node)} | places.keys()
        for node, community in places.items():
            (fine.move if node in fine.community_of else fine.add)(node, community)
        told = {node: members[community][node] for node, community in places.items() if is_source(node)}
        suspects |= self._restore_ties(told, places)
        self._restore_parents(stored)
        web.forget_changes()
        self.tokens = {each.number: each.token for each in stored}
        # From here on it changes what is stored.
        self._loosen(stored)
        web.prune(sorted(suspects))
        tellers = sorted(suspects & web.ties.keys())
        return [source for source in tellers if any(node not in fine.community_of for node in web.ties[source])]

    def _restore_ties(self, told: Mapping[str, Edges], places: Mapping[str, str]) -> set[str]:
        """Gives the nodes that have lost a tie."""
        web, fine, words = self.web, self.web.hierarchy.fine, []
        for source in sorted(told):
            for word in (node for node in told[source] if not is_stored(node) and node not in fine.community_of):
                fine.add(word, places[source])
                words.append(word)
        loosened = {node for source, ties in told.items() for node in web.set_ties(source, ties)}
        for word in words:
            move_if_better(fine, (word,))
        return loosened

    def _restore_parents(self, stored: Collection[StoredCommunity]) -> None:
        hierarchy = self.web.hierarchy
        hierarchy.pass_up()
        for each in stored:
            if each.parent and each.number in hierarchy.fine.members:
                hierarchy.coarse.move(each.number, each.parent)

    def _loosen(self, stored: Collection[StoredCommunity]) -> None:
        """What is left of a broken community may no longer hang together."""
        fine = self.web.hierarchy.fine
        for each in stored:
            if each.is_broken:
                self.web.shaken.update(filter(None, (each.number, each.parent)))
                if each.number in fine.members:
                    fine.unsettled |= fine.members[each.number]
                    fine.churn[each.number] += fine.coarse.degree[each.number]


class GraphCache:
    """A copy is taken out while it is changed, so one that a failure has left half changed is never used again."""

    def __init__(self) -> None:
        self._copies: OrderedDict[tuple[str, str], CachedGraph] = OrderedDict()

    def take(self, key: tuple[str, str]) -> CachedGraph | None:
        return self._copies.pop(key, None)

    def put(self, key: tuple[str, str], copy: CachedGraph) -> None:
        self._copies[key] = copy
        while len(self._copies) > 1 and (len(self._copies) > MAX_GRAPHS or self._nodes() > MAX_NODES):
            self._copies.popitem(last=False)

    def clear(self) -> None:
        self._copies.clear()

    def _nodes(self) -> int:
        return sum(len(copy.web.hierarchy.fine.community_of) for copy in self._copies.values())
