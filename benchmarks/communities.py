"""Communities kept current against a cold Leiden run: communities.py [--nodes 20000] [--mixing 0.25] [--seed 1].

It needs no server. The graph is a planted partition with Pareto-distributed community sizes and degrees. Each topic
begins at some time and goes on from there, and a node arrives with its edges to those that came before it.
Times are the processor's, so that other work on the machine counts for little.
"""

import argparse
import random
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Sequence

from graspologic_native import leiden, modularity

from citeloom_consolidator.communities.hierarchy import MIN_SUMMARISED, Hierarchy, is_outdated
from citeloom_domain.grouping import batches

Edge = tuple[str, str, float]
EDGES_PER_BATCH = 10
SMALLEST_TOPIC, SIZE_TAIL, LARGEST_TOPIC_SHARE = 30, 1.2, 0.08
FEWEST_EDGES, DEGREE_TAIL, MOST_EDGES = 2, 2.0, 50
LATEST_START = 0.8
SUMMARISED_TARGET = 0.05
CHECKPOINTS, WEEKS, COLD_ITERATIONS = 10, 52, 2


def planted_stream(nodes: int, mixing: float, seed: int) -> list[Edge]:
    """An edge's other end is chosen by degree: in the node's own topic, or with the chance `mixing` anywhere."""
    chance = random.Random(seed)
    arrivals: list[tuple[float, int]] = []
    while left := nodes - len(arrivals):
        size = min(SMALLEST_TOPIC * chance.paretovariate(SIZE_TAIL), LARGEST_TOPIC_SHARE * nodes, left)
        topic, start = len(arrivals), chance.uniform(0, LATEST_START)
        arrivals += [(chance.uniform(start, 1), topic) for _ in range(int(size))]
    ends: defaultdict[int | None, list[str]] = defaultdict(list)
    topics: dict[str, int] = {}
    edges: list[Edge] = []
    for number, (_, topic) in enumerate(sorted(arrivals)):
        topics[node := f"n{number:06d}"] = topic
        count = min(MOST_EDGES, round(FEWEST_EDGES * chance.paretovariate(DEGREE_TAIL)))
        pools = (ends[None if chance.random() < mixing else topic] for _ in range(count))
        others = sorted({chance.choice(pool) for pool in pools if pool})
        edges += [(node, other, 1.0) for other in others]
        for end in (node, *others):
            ends[topics[end]].append(end)
            ends[None].append(end)
    return edges


class Moves:
    """The consolidator's own code. With `repair_every`, Leiden runs after that many batches."""

    def __init__(self, repair_every: int | None = None) -> None:
        self.hierarchy, self.repair_every = Hierarchy(), repair_every
        self.labels = self.hierarchy.fine.community_of
        self.seconds: list[float] = []
        self.summarised: list[float] = []
        self.kept_in_repairs: list[float] = []
        self._drift: Counter[str] = Counter()

    def add(self, batch: Sequence[Edge]) -> None:
        began, fine = time.process_time(), self.hierarchy.fine
        for one, other, weight in batch:
            for node in (one, other):
                if node not in self.labels:
                    fine.add(node)
            fine.link(one, other, int(weight))
        self.hierarchy.settle()
        drift = self.hierarchy.drift(bool)
        self.seconds.append(time.process_time() - began)
        if self.repair_every and len(self.seconds) % self.repair_every == 0:
            before = dict(self.labels)
            self.hierarchy.repair()
            self.kept_in_repairs.append(kept(before, self.labels))
            drift = self.hierarchy.drift(bool)
        self.hierarchy.forget_changes()
        self._summarise(drift)

    def _summarise(self, drift: Counter[str]) -> None:
        """As in the service: each outdated community, and the parent of one."""
        fine, coarse = self.hierarchy.fine, self.hierarchy.coarse
        sizes = {community: len(members) for community, members in fine.members.items()}
        sizes |= {parent: sum(sizes[child] for child in children) for parent, children in coarse.members.items()}
        sizes = {community: size for community, size in sizes.items() if size >= MIN_SUMMARISED}
        self._drift.update(drift)
        due = {each for each in drift if each in sizes and is_outdated(self._drift[each], sizes[each])}
        due |= {coarse.community_of[each] for each in due if each in fine.members}
        for community in due:
            del self._drift[community]
        self.summarised.append(len(due) / len(sizes))


class Majority:
    """Each end of a new edge takes the community of most of its neighbours. One with none starts its own."""

    def __init__(self) -> None:
        self.labels: dict[str, str] = {}
        self._neighbours: defaultdict[str, list[str]] = defaultdict(list)
        self.seconds: list[float] = []

    def add(self, batch: Sequence[Edge]) -> None:
        began = time.process_time()
        for one, other, _ in batch:
            self._neighbours[one].append(other)
            self._neighbours[other].append(one)
        for node in dict.fromkeys(node for edge in batch for node in edge[:2]):
            votes = Counter(self.labels[other] for other in self._neighbours[node] if other in self.labels)
            self.labels[node] = votes.most_common(1)[0][0] if votes else node
        self.seconds.append(time.process_time() - began)


def kept(before: dict[str, str], after: dict[str, str]) -> float:
    return statistics.fmean(after[node] == community for node, community in before.items())


def score(edges: list[Edge], labels: dict[str, str]) -> float:
    """By the library, and not by the code that is measured."""
    numbers = {label: number for number, label in enumerate(set(labels.values()))}
    return float(modularity(edges, {node: numbers[label] for node, label in labels.items()}))


def cold_run(edges: list[Edge], seed: int) -> tuple[dict[str, str], float]:
    began = time.process_time()
    _, labels = leiden(edges, iterations=COLD_ITERATIONS, seed=seed)
    return {node: str(label) for node, label in labels.items()}, time.process_time() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nodes", type=int, default=20_000)
    parser.add_argument("--mixing", type=float, default=0.25)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    edges = planted_stream(options.nodes, options.mixing, options.seed)
    stream = list(batches(edges, EDGES_PER_BATCH))
    # Checkpoints fall anywhere between two repairs.
    rules: dict[str, Moves | Majority] = {
        "local moves": Moves(),
        "with repairs": Moves(len(stream) // WEEKS),
        "neighbour majority": Majority(),
    }
    ratios: defaultdict[str, list[float]] = defaultdict(list)
    stable: defaultdict[str, list[float]] = defaultdict(list)
    checkpoints = {len(stream) * number // CHECKPOINTS for number in range(1, CHECKPOINTS + 1)}
    for number, batch in enumerate(stream, 1):
        for name, rule in rules.items():
            before = dict(rule.labels) if number % 100 == 0 else None
            rule.add(batch)
            stable[name] += [kept(before, rule.labels)] if before else []
        if number in checkpoints:
            seen = edges[: number * EDGES_PER_BATCH]
            cold, cold_seconds = cold_run(seen, options.seed)
            for name, rule in rules.items():
                ratios[name].append(score(seen, rule.labels) / score(seen, cold))
    print(f"{len(cold)} nodes, {len(edges)} edges, {len(stream)} batches")
    print(f"cold Leiden: modularity {score(edges, cold):.4f}, {len(set(cold.values()))} groups, {cold_seconds:.2f} s")
    for name, rule in rules.items():
        report(name, rule, ratios[name], stable[name], cold_seconds)


def report(name: str, rule: Moves | Majority, ratios: list[float], stable: list[float], cold_seconds: float) -> None:
    # The last tenth, since an earlier update is made on a smaller graph than the cold run's.
    late = sorted(each / cold_seconds for each in rule.seconds[-len(rule.seconds) // CHECKPOINTS :])
    print(f"\n{name}: {len(set(rule.labels.values()))} communities")
    print(f"  modularity against cold: {ratios[-1] - 1:+.2%} at the end, {min(ratios) - 1:+.2%} at worst")
    print(f"  at each tenth: {' '.join(f'{ratio - 1:+.1%}' for ratio in ratios)}")
    mean, slow = statistics.fmean(late), late[len(late) * 99 // 100]
    print(f"  update against cold: mean 1/{1 / mean:.0f}, 99th percentile 1/{1 / slow:.0f}, most 1/{1 / late[-1]:.1f}")
    print(f"  nodes that keep their community's id through a batch: {statistics.fmean(stable):.3%}")
    if isinstance(rule, Moves):
        last = rule.summarised[-len(late) :]
        for span, shares in (("all batches", rule.summarised), ("the last tenth", last)):
            over = statistics.fmean(share >= SUMMARISED_TARGET for share in shares)
            print(f"  summarised again, {span}: mean {statistics.fmean(shares):.2%}; over target in {over:.1%} of them")
        print(f"  coarse communities: {len(rule.hierarchy.coarse.members)}")
        if rule.kept_in_repairs:
            print(f"  nodes that keep it through a repair: {statistics.fmean(rule.kept_in_repairs):.1%}")


if __name__ == "__main__":
    main()
