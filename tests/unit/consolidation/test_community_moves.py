"""The algorithm alone, and a copy that is restored from what would be stored."""

import random
from collections import Counter
from itertools import combinations

import pytest
from graspologic_native import leiden, modularity

from citeloom_consolidator.communities.cache import CachedGraph, GraphCache, StoredCommunity
from citeloom_consolidator.communities.graph import SourceGraph, is_stored
from citeloom_consolidator.communities.hierarchy import Hierarchy, is_outdated


def link(hierarchy, pairs, change=1):
    hierarchy.forget_changes()
    for pair in pairs:
        for node in pair:
            if node not in hierarchy.fine.community_of:
                hierarchy.fine.add(node)
        hierarchy.fine.link(*pair, change)
    hierarchy.settle()
    return hierarchy


def clique(name, size):
    return list(combinations([f"{name}{number}" for number in range(size)], 2))


def groups(hierarchy):
    return sorted("".join(sorted({node[0] for node in nodes})) for nodes in hierarchy.fine.members.values())


def assert_sums_hold(hierarchy):
    assert hierarchy.coarse.network.edges == hierarchy.fine.coarse.edges
    assert hierarchy.coarse.network.degree == hierarchy.fine.coarse.degree
    for level in (hierarchy.fine, hierarchy.coarse):
        assert {node: each for each, nodes in level.members.items() for node in nodes} == level.community_of
        assert level.community_of.keys() == level.network.edges.keys()
        for community, nodes in level.members.items():
            assert level.coarse.degree[community] == sum(level.network.degree[node] for node in nodes)
            assert level.coarse.edges[community] == level.weights_from(nodes)
    assert not hierarchy.fine.members.keys() & hierarchy.coarse.members.keys()


def test_communities_form_merge_and_split_with_no_full_run():
    hierarchy = link(Hierarchy(), [*clique("a", 7), *clique("c", 9), *clique("d", 9)])
    ids = dict(hierarchy.fine.community_of)
    for pair in [("a0", "b0"), *clique("b", 5)]:
        link(hierarchy, [pair])
    assert groups(hierarchy) == ["a", "b", "c", "d"]

    bridges = [(f"a{one}", f"b{other}") for one in range(1, 7) for other in range(5)]
    assert groups(link(hierarchy, bridges)) == ["ab", "c", "d"]
    assert hierarchy.drift(bool)[ids["a0"]] == 5
    assert not {ids["c0"], ids["d0"]} & hierarchy.drift(bool).keys()

    assert groups(link(hierarchy, bridges, -1)) == ["a", "b", "c", "d"]
    assert ids.items() <= hierarchy.fine.community_of.items()


def test_a_small_drift_in_a_large_community_does_not_count():
    assert [is_outdated(*each) for each in ((0, 2), (1, 5), (1, 200), (21, 200))] == [False, True, False, True]


def test_a_pair_a_triangle_and_isolated_nodes_come_to_rest():
    hierarchy = Hierarchy()
    for node in "xyz":
        hierarchy.fine.add(node)
    link(hierarchy, [("a0", "a1"), ("a0", "a1"), *clique("b", 3)])
    before = dict(hierarchy.fine.community_of), dict(hierarchy.coarse.community_of)
    for _ in range(2):
        hierarchy.repair()
        assert (hierarchy.fine.community_of, hierarchy.coarse.community_of) == before
    assert groups(hierarchy) == ["a", "b", "x", "y", "z"]


@pytest.mark.parametrize("seed", range(3))
def test_a_stream_stays_close_to_a_cold_run_and_a_repair_keeps_ids(seed):
    chance, hierarchy = random.Random(seed), Hierarchy()
    pairs = [(a, b) for a, b in combinations(range(240), 2) if chance.random() < (0.25 if a % 8 == b % 8 else 0.006)]
    pairs = [(str(a), str(b)) for a, b in sorted(pairs, key=max)]
    for start in range(0, len(pairs), 10):
        link(hierarchy, pairs[start : start + 10])
    edges, before = [(*pair, 1.0) for pair in pairs], dict(hierarchy.fine.community_of)
    streamed = modularity(edges, {node: int(community) for node, community in before.items()})
    assert hierarchy.fine.modularity() == pytest.approx(streamed)
    assert streamed > 0.98 * leiden(edges, seed=seed, iterations=2)[0]

    for node in chance.sample(sorted(before), 40):
        hierarchy.fine.move(node, before["0"])
    hierarchy.repair()
    assert hierarchy.fine.modularity() > 0.995 * streamed
    assert sum(hierarchy.fine.community_of[node] == before[node] for node in before) > 0.95 * len(before)
    assert_sums_hold(hierarchy)


def random_ties(chance, number):
    topic = number % 4
    nodes = [f"{chance.choice(['word', 'concept'])}_{topic}_{chance.randrange(9)}" for _ in range(chance.randrange(5))]
    others = [f"episode_{other}" for other in chance.sample(range(60), 2) if other != number]
    return dict.fromkeys(others, 100) | {node: chance.randrange(500, 1000) for node in nodes}


def grown(seed, order=list):
    chance, graph = random.Random(seed), SourceGraph()
    for _ in range(40):
        told = [(f"episode_{n}", random_ties(chance, n)) for n in chance.sample(range(60), 4)]
        graph.forget_changes()
        graph.replace_edges({source: dict(order(edges.items())) for source, edges in order(told)})
        graph.settle()
        assert_sums_hold(graph.hierarchy)
    return graph


@pytest.mark.parametrize("seed", range(4))
def test_any_changes_keep_the_sums_and_are_repeatable_and_erased_nodes_leave(seed):
    graph, mirrored = grown(seed), grown(seed, reversed)
    assert graph.hierarchy.fine.community_of == mirrored.hierarchy.fine.community_of
    assert graph.hierarchy.coarse.community_of == mirrored.hierarchy.coarse.community_of
    graph.replace_edges({source: {} for source in graph.edges})
    graph.settle()
    assert (graph.hierarchy.fine.members, graph.hierarchy.coarse.members) == ({}, {})
    assert graph.hierarchy.fine.network.total_degree == 0


def restore(copy, graph, token, erased=None):
    fine, parents = graph.hierarchy.fine, graph.hierarchy.coarse.community_of
    stored = [StoredCommunity(each, 0, token, parents[each], erased in nodes) for each, nodes in fine.members.items()]
    copy.graph.hierarchy.last_number = max(copy.graph.hierarchy.last_number, graph.hierarchy.last_number)
    members = {
        each: {node: graph.edges.get(node, {}) for node in fine.members[each] if is_stored(node) and node != erased}
        for each in copy.outdated(stored)
    }
    return copy.restore(stored, members)


@pytest.mark.parametrize("seed", range(4))
def test_a_replica_follows_another_and_finds_what_was_erased(seed):
    graph, copy, chance = grown(seed), CachedGraph(), random.Random(seed)
    for token in "abc":
        graph.hierarchy.last_number += 1000
        graph.replace_edges({f"episode_{n}": random_ties(chance, n) for n in chance.sample(range(60), 15)})
        # As in a weekly cycle, so that no tie to a source that has left remains.
        graph.replace_edges(dict(graph.edges))
        graph.settle()
        assert restore(copy, graph, token) == []
        ours, theirs = copy.graph.hierarchy, graph.hierarchy
        assert ours.fine.network.edges == theirs.fine.network.edges
        for source in graph.edges:
            assert (community := ours.fine.community_of[source]) == theirs.fine.community_of[source]
            assert ours.coarse.community_of[community] == theirs.coarse.community_of[community]

    ((erased, _),) = Counter(node for edges in graph.edges.values() for node in edges if is_stored(node)).most_common(1)
    for each in (copy, CachedGraph()):
        assert restore(each, graph, "c", erased) == sorted(
            source for source in graph.edges if erased in graph.edges[source]
        )
        assert erased not in each.graph.hierarchy.fine.community_of
        assert graph.hierarchy.fine.community_of[erased] in each.graph.erased_from
        each.graph.settle()
        assert_sums_hold(each.graph.hierarchy)


def test_the_oldest_copies_are_let_go(monkeypatch):
    monkeypatch.setattr("citeloom_consolidator.communities.cache.MAX_GRAPHS", 2)
    copies = GraphCache()
    for owner in "abc":
        copies.put(("lab", owner), CachedGraph())
    assert [bool(copies.take(("lab", owner))) for owner in "abcc"] == [False, True, True, False]
