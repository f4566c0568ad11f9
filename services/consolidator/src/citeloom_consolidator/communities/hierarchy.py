"""Two levels of communities. The members of the coarse ones are the fine ones."""

from collections import Counter
from collections.abc import Callable

from citeloom_consolidator.communities import modularity
from citeloom_consolidator.communities.partition import Partition

FINE_RESOLUTION, COARSE_RESOLUTION = 1.0, 0.4
# A summary is written again when this share of its sources has come or gone.
SUMMARY_DRIFT = 0.1
MIN_SUMMARISED = 2


def is_outdated(drift: int, size: int) -> bool:
    return drift > SUMMARY_DRIFT * size


class Hierarchy:
    """Change `fine`'s nodes and edges, call `settle`, read what has moved, and then call `forget_changes`."""

    def __init__(self, full_degree: int = 1) -> None:
        # Community ids are numbers, and are never reused.
        self.last_number = 0
        self.fine = Partition(FINE_RESOLUTION, self._new_id, full_degree)
        self.coarse = Partition(COARSE_RESOLUTION, self._new_id, full_degree)

    def settle(self) -> None:
        modularity.settle(self.fine)
        self.pass_up()
        modularity.settle(self.coarse)

    def repair(self) -> None:
        modularity.repair(self.fine)
        self.pass_up()
        # The Leiden package leaves self-loops out of a node's degree, and most weight at this level is in self-loops.
        self.coarse.unsettled.update(self.coarse.community_of)
        modularity.settle(self.coarse)

    def pass_up(self) -> None:
        """Applies the changes among the fine communities to the coarse level's graph."""
        fine, coarse = self.fine, self.coarse
        for community in sorted(fine.opened_or_closed):
            if community in fine.members and community not in coarse.community_of:
                coarse.add(community)
        for (one, other), change in fine.new_links.items():
            coarse.link(one, other, change)
        for community in fine.opened_or_closed:
            if community in coarse.community_of and community not in fine.members:
                coarse.remove(community)
        fine.new_links.clear()
        fine.opened_or_closed.clear()

    def drift(self, counts: Callable[[str], bool]) -> Counter[str]:
        """For each community at either level, how many nodes that satisfy `counts` have joined or left it."""
        fine, coarse = self.fine, self.coarse
        carried = (node for community in coarse.origins for node in fine.members.get(community, ()))
        drift: Counter[str] = Counter()
        for node in filter(counts, {*fine.origins, *carried}):
            old, new = fine.earlier(node), fine.community_of.get(node)
            before, after = {old, old and coarse.earlier(old)}, {new, new and coarse.community_of[new]}
            drift.update(community for community in before ^ after if community)
        return drift

    def forget_changes(self) -> None:
        for level in (self.fine, self.coarse):
            for record in (level.origins, level.unsettled, level.new_links, level.opened_or_closed):
                record.clear()

    def _new_id(self) -> str:
        self.last_number += 1
        return str(self.last_number)
