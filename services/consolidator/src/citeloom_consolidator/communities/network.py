"""An undirected graph. Its weights are whole numbers, so that sums do not depend on their order."""

from collections.abc import Collection, Iterable, Mapping

from graspologic_native import leiden

SEED = 1


class Network:
    def __init__(self) -> None:
        self.edges: dict[str, dict[str, int]] = {}
        # A node's edge to itself, which counts twice in its degree.
        self.loops: dict[str, int] = {}
        self.degree: dict[str, int] = {}
        self.total_degree = 0

    def add(self, node: str) -> None:
        self.edges[node], self.loops[node], self.degree[node] = {}, 0, 0

    def remove(self, node: str) -> None:
        """It must have no edge left."""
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
    """The same edges and the same groups to start from give the same result, whatever those groups are called."""
    if not edges:
        return []
    numbers: dict[str, int] = {}
    nodes = sorted({node for edge in edges for node in edge[:2]}) if start else []
    warm = {node: numbers.setdefault(start[node], len(numbers)) for node in nodes} if start else None
    _, found = leiden(edges, warm, resolution=resolution, iterations=iterations, seed=SEED)
    return _grouped(found.items())


def _grouped(labels: Iterable[tuple[str, int]]) -> list[list[str]]:
    groups: dict[int, list[str]] = {}
    for node, label in sorted(labels):
        groups.setdefault(label, []).append(node)
    return list(groups.values())
