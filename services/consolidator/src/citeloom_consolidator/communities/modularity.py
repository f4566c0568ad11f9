"""Local modularity optimisation around what has changed: moving a node, part of a community, or a whole one.

Every move raises modularity and each step has a budget, so it terminates. Ties are broken by id, so it is repeatable.
"""

from collections import Counter, deque
from collections.abc import Collection, Iterable, Mapping

from citeloom_consolidator.communities.partition import Partition, leiden_groups

# How many nodes may be looked at for each one that changed.
CHECKS_PER_CHANGE = 30
# A community is tested for a split once this share of its volume has changed.
RECUT_CHURN = 0.25
ROUNDS = 3
# A smaller gain is rounding error.
MIN_GAIN = 1e-6
REPAIR_ROUNDS, REPAIR_ITERATIONS = 10, 2
# A Leiden run that adds less modularity is not worth the changes that it makes.
MIN_REPAIR = 1e-4


def settle(partition: Partition) -> None:
    for _ in range(ROUNDS):
        touched = _move_nodes(partition)
        for community in sorted(touched):
            if community in partition.members and _has_churned(partition, community):
                _recut(partition, community)
            if community in partition.members:
                _merge(partition, community)
    partition.unsettled.clear()
    _keep_ids(partition)


def move_if_better(partition: Partition, nodes: Collection[str]) -> bool:
    """Move some nodes of one community together: to a neighbouring community, or to one of their own."""
    own = partition.community_of[next(iter(nodes))]
    degree = sum(partition.network.degree[node] for node in nodes)
    weights, rest = partition.weights_from(nodes), partition.coarse.degree[own] - degree
    staying = weights.pop(own, 0) - _expected(partition, degree) * rest
    gain, target = _best(partition, weights, degree)
    is_adrift = not degree and len(nodes) < len(partition.members[own])
    if gain <= staying + MIN_GAIN and not is_adrift:
        return False
    _move_all(partition, nodes, target or partition.new_id())
    return True


def _expected(partition: Partition, degree: int) -> float:
    """The expected edge weight, under the null model, between this degree and one unit of volume."""
    return partition.resolution * degree / (partition.network.total_degree or 1)


def _best(partition: Partition, weights: Mapping[str, int], degree: int) -> tuple[float, str]:
    """The best gain and its community. The empty id means a new community, whose gain is 0."""
    expected, volumes = _expected(partition, degree), partition.coarse.degree
    return max([(0.0, ""), *((weight - expected * volumes[each], each) for each, weight in weights.items())])


def _move_all(partition: Partition, nodes: Iterable[str], target: str) -> None:
    for node in sorted(nodes):
        partition.move(node, target)
        partition.unsettled.add(node)


def _move_nodes(partition: Partition) -> set[str]:
    """A node that moves queues its neighbours. Returns the communities that were touched."""
    community_of, waiting = partition.community_of, set(partition.unsettled)
    # Lowest degree first, so that a new node joins an existing community instead of pulling it apart.
    queue, touched = deque(sorted(waiting, key=lambda node: (partition.network.degree[node], node))), set()
    for _ in range(CHECKS_PER_CHANGE * len(queue)):
        if not queue:
            break
        waiting.remove(node := queue.popleft())
        touched.add(community_of[node])
        if move_if_better(partition, (node,)):
            touched.add(own := community_of[node])
            doubtful = {other for other in partition.network.edges[node] if community_of[other] != own} - waiting
            queue.extend(sorted(doubtful))
            waiting |= doubtful
    partition.unsettled = waiting
    return touched


def _merge(partition: Partition, community: str) -> None:
    volumes = partition.coarse.degree
    gain, other = _best(partition, partition.coarse.edges[community], volumes[community])
    if gain > MIN_GAIN:
        smaller, larger = sorted((community, other), key=lambda each: (volumes[each], each))
        _move_all(partition, partition.members[smaller], larger)


def _has_churned(partition: Partition, community: str) -> bool:
    return partition.churn[community] > RECUT_CHURN * partition.coarse.degree[community]


def _recut(partition: Partition, community: str) -> None:
    """Leiden on the community alone proposes pieces. Each is moved only if the whole partition gains."""
    edges = partition.network.edges_among(partition.members[community])
    inside, volume = 2 * sum(weight for *_, weight in edges), partition.coarse.degree[community]
    # At this resolution, a split of the community alone gains about what it would in the whole graph.
    as_in_whole = _expected(partition, volume) * volume / (inside or 1)
    for resolution in (as_in_whole, 1.0):
        pieces = sorted(leiden_groups(edges, resolution), key=len)
        # The largest piece stays, and keeps the id.
        if sum(move_if_better(partition, set(piece)) for piece in pieces[:-1]):
            return
    del partition.churn[community]


def _keep_ids(partition: Partition) -> None:
    """A new community that has absorbed an old one inherits its id."""
    members, community_of = partition.members, partition.community_of
    closed = {each for each in partition.opened_or_closed if each not in members}
    heirs = Counter((old, community_of.get(node)) for node, old in partition.origins.items() if old in closed)
    for old, new in sorted(heirs, key=lambda pair: (-heirs[pair], str(pair))):
        is_free = old not in members and new in members
        if old and new and is_free and all(partition.earlier(node) != new for node in members[new]):
            for node in sorted(members[new]):
                partition.move(node, old)


def repair(partition: Partition) -> None:
    """Leiden on the whole network, from the partition as it is, until that finds nothing better."""
    edges = partition.network.edges_among(partition.network.edges)
    for _ in range(REPAIR_ROUNDS):
        groups = leiden_groups(edges, partition.resolution, partition.community_of, REPAIR_ITERATIONS)
        before, moves = partition.modularity(), _moves_to(partition, groups)
        undoing = {node: partition.community_of[node] for node in moves}
        for node, community in moves.items():
            partition.move(node, community)
        if partition.modularity() < before + MIN_REPAIR:
            for node, community in undoing.items():
                partition.move(node, community)
            break
    # Leiden has just examined every community.
    partition.churn.clear()


def _moves_to(partition: Partition, groups: list[list[str]]) -> dict[str, str]:
    """Each id goes to the group that has most of its members."""
    community_of = partition.community_of
    overlaps = Counter((number, community_of[node]) for number, group in enumerate(groups) for node in group)
    ids: dict[int, str] = {}
    taken: set[str] = set()
    for (number, community), _ in overlaps.most_common():
        if number not in ids and community not in taken:
            ids[number] = community
            taken.add(community)
    targets = [ids.get(number) or partition.new_id() for number in range(len(groups))]
    return {
        node: target
        for group, target in zip(groups, targets, strict=True)
        for node in group
        if community_of[node] != target
    }
