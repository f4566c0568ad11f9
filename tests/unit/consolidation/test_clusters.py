"""Cutting a conversation into clusters, and weighing what is in focus."""

import random
from datetime import UTC, datetime, timedelta

import pytest

from citeloom_consolidator.conversations.clusters import ClusterTurn, cut_clusters
from citeloom_query_api.memory.consolidation.working_memory import in_focus, live_turns

START, IDLE = datetime(2030, 1, 1, tzinfo=UTC), timedelta(minutes=30)
NORTH, EAST, ALMOST_EAST = (1, 0), (0, 1), (0.13, 1)


def position(minute):
    return f"{(START + timedelta(minutes=minute)).isoformat(timespec='microseconds')} 1"


def turn(minute, text, vector=NORTH, concepts=None, role="user", entities=()):
    phrases = [text] if concepts is None else concepts
    return ClusterTurn(str(minute), position(minute), role, text, {each: each for each in phrases}, entities, vector)


def sizes(turns, ends=()):
    return [(len(each.turns), each.is_closed) for each in cut_clusters(turns, IDLE, ends)]


HERONS = [turn(0, "herons nest early", concepts=["colony"], entities=["fenwold"]), turn(1, "eggs hatch")]
STAYS, DRIFTS, PASSES = [(3, False)], [(2, True), (1, False)], [(2, False)]


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ([turn(2, "tax forms", EAST)], DRIFTS),
        ([turn(2, "tax forms", NORTH)], STAYS),
        ([turn(2, "tax forms", EAST, concepts=["colony"])], STAYS),
        ([turn(2, "tax forms", EAST, entities=["fenwold"])], STAYS),
        ([turn(2, "heron tax", EAST)], STAYS),
        ([turn(2, "tax forms", ALMOST_EAST)], DRIFTS),
        ([turn(2, "They dislike tax forms", ALMOST_EAST)], STAYS),
        ([turn(2, "thanks", EAST, concepts=[])], PASSES),
        ([turn(2, "gotcha", EAST)], PASSES),
        ([turn(2, "tax forms", role="assistant"), turn(3, "which tax forms?", EAST)], STAYS),
        ([turn(31, "herons nest")], DRIFTS),
        ([turn(n, "herons") for n in range(2, 12)], [(11, True), (1, False)]),
    ],
)
def test_what_keeps_and_what_closes_a_cluster(more, expected):
    assert sizes(HERONS + more) == expected


def test_an_end_by_hand_closes_a_cluster():
    assert sizes([*HERONS, turn(2, "herons nest")], [position(1)]) == DRIFTS


def test_cutting_can_start_again_at_any_cluster():
    chance = random.Random(3)
    kinds = [("herons nest", NORTH), ("tax forms", EAST), ("thanks", EAST, []), ("tax", EAST, None, "assistant")]
    turns = [turn(minute, *chance.choice(kinds)) for minute in sorted(chance.sample(range(2000), 200))]
    clusters = cut_clusters(turns, IDLE)
    assert len(clusters) > 20
    for place, cluster in enumerate(clusters):
        assert cut_clusters(turns[turns.index(cluster.turns[0]) :], IDLE) == clusters[place:]


def episode(minute, name, session_id="s"):
    named = {"entities": [[name, name, 1.0]], "concepts": [["concept", name.lower(), 1.0]], "is_ended": False}
    return {"position": position(minute), "session_id": session_id, "kind": "message", "role": "user", **named}


def test_working_memory_reaches_back_to_the_last_pause_and_favours_the_recent():
    episodes = [episode(100, "Orla"), episode(75, "Tavi"), episode(70, "Marlby", "other"), episode(40, "Fenwold")]
    found = in_focus(live_turns(episodes, START + timedelta(minutes=129), IDLE))
    assert [(each.name, each.kind, each.weight) for each in found] == [("Orla", "entity", 1), ("Tavi", "entity", 0.7)]
    assert live_turns(episodes, START + timedelta(minutes=130), IDLE) == []
