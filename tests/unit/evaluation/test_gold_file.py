"""Reading gold graphs, with no server."""

import json
import sys
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from citeloom_cli.main import main
from citeloom_domain.research.gold_file import InvalidGold, read_gold
from citeloom_query_api.base.problems import Problem
from citeloom_query_api.library.gold import builder
from citeloom_query_api.library.gold.loader import build_graph
from tests.support.folders import ROOT

SAMPLE = ROOT / "examples/gold.json"
PAPERS = [{"id": "P1", "title": "Reeds at Dawn"}, {"id": "P2", "title": "Sedges", "in_library": False}]
NAMES = {"papers": PAPERS, "methods": [{"id": "q", "name": "Quillnet"}], "datasets": [{"id": "f", "name": "FenBench"}]}
RESULT = {"id": "R1", "paper": "P1", "method": "q", "dataset": "f", "value": 61.2}


def read(data):
    return read_gold(json.dumps(data).encode())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_any_unicode_encoding_gives_the_same_gold(encoding):
    content = '\r\n{"papers": [{"id": 1, "title": "Åsa’s Fen", "shelf": 4}], "_about": 0}\r\n'.encode(encoding)

    assert [(paper.id, paper.title) for paper in read_gold(content).papers] == [("1", "Åsa’s Fen")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not JSON"),
        (b'{"papers": [\n{"id" 1}]}', "line 2, column 7"),
        ('{"papers": [{"id": "é"}]}'.encode("cp1252"), "Save the file as UTF-8"),
        (b'{"papers": [], "papers": []}', "the key 'papers' twice"),
        pytest.param(b"[" * 200_000, "nested too deeply", id="deep"),
        (b"[]", "the file: Input should be an object"),
        (b'{"questions": [1]}', "no item in any of these sections"),
        (b'{"papers": [{"id": "P1", "title": "\\ud800"}]}', "papers[0].title"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(content, message):
    with pytest.raises(InvalidGold) as refusal:
        read_gold(content)

    assert message in refusal.value.message


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"cites": {}}, "cites: Input should be a list"),
        ({"papers": [{"id": "P1"}]}, "papers[0].title: Field required"),
        ({"papers": [PAPERS[0] | {"date": "2021-02-30"}]}, "papers[0].date"),
        ({"papers": [PAPERS[0] | {"affiliations": ["Fen College"]}]}, "one item for each of the 0 in authors"),
        ({"tasks": [{"id": "q", "name": "Search"}]}, "tasks[0].id: 'q' is already the id of methods[0]"),
        ({"cites": [{"src": "P1", "dst": "P9"}]}, "cites[0].dst: 'P9' is not an id in papers"),
        ({"cites": [{"src": "P1", "dst": "P1"}]}, "joins 'P1' to itself"),
        ({"cites": [{"src": "P1", "dst": "P2", "intent": "likes"}]}, "(found 'likes')"),
        ({"cites": [{"src": "P1", "dst": "P2", "intent": each} for each in ("extends", "supports")]}, "another intent"),
        ({"proposes": [{"src": "P1", "dst": "f"}]}, "proposes[0].dst: 'f' is not an id in methods"),
        ({"results": [RESULT], "corrects": [{"src": "R1", "dst": "P1"}]}, "'P1' is not an id in results"),
        ({"results": [RESULT | {"metric": "em"}]}, "results[0].metric: 'em' is not an id in metrics"),
        ({"results": [RESULT | {"paper": "P2"}]}, "'P2' is not in the library"),
        ({"results": [RESULT | {"value": float("nan")}]}, "results[0].value: Input should be a finite number"),
        ({"results": [RESULT | {"value": True}]}, "it should be a number"),
        ({"claims": [{"id": "C", "paper": "P1", "text": "It wins.", "about": ["x"]}]}, "claims[0].about: 'x'"),
    ],
)
def test_a_wrong_shape_or_id_is_named_with_its_place(change, message):
    with pytest.raises(InvalidGold) as refusal:
        read(NAMES | change)

    assert message in refusal.value.message


def test_a_partial_gold_may_leave_out_what_only_adds_detail():
    gold = read({"papers": [PAPERS[0] | {"authors": ["Ada Marsh"], "author_ids": ["a1"]}], "cites": [], "claims": None})

    assert [gold.has(section) for section in ("cites", "claims", "results")] == [True, False, False]
    assert [edge["type"] for edge in build_graph(gold).edges.values()].count("WROTE") == 1


@pytest.mark.parametrize(
    ("split", "subset", "part"),
    [
        ("Test.", "hard", ("test", "hard")),
        ("validation set", None, ("dev", None)),
        ("linked", None, (None, "linked")),
        ("all", None, (None, None)),
    ],
)
def test_a_split_that_is_no_split_is_a_subset(split, subset, part):
    assert read(NAMES | {"results": [RESULT | {"split": split, "subset": subset}]}).results[0].part == part


def test_a_paper_takes_up_the_task_of_a_method_that_it_only_measures():
    tasked = {"methods": [{"id": "q", "name": "Quillnet", "task": "t"}], "tasks": [{"id": "t", "name": "Search"}]}
    drawn = build_graph(read(NAMES | tasked | {"results": [RESULT]}))

    assert [key[:3] for key in drawn.edges if "ADDRESSES" in key] == [("paper_P1", "ADDRESSES", drawn.ids["t"])]


def test_namesakes_stay_two_entities_and_a_graph_has_a_largest_size(monkeypatch):
    gold = read({"methods": [{"id": "a", "name": "Reed"}, {"id": "b", "name": "REED"}]})
    assert len(set(build_graph(gold).ids.values())) == 2

    monkeypatch.setattr(builder, "MAX_NODES_AND_EDGES", 3)
    with pytest.raises(Problem, match="3 nodes and edges"):
        build_graph(gold)


@settings(max_examples=60)
@given(st.data(), st.sampled_from([None, "", "?", "quillnet", "FenBench", 0, 1e30, True, [], ["x"], [[]], {}]))
def test_a_damaged_gold_is_refused_or_gives_a_graph_with_no_loose_edge(data, value):
    gold = json.loads(SAMPLE.read_bytes())
    section = gold[data.draw(st.sampled_from([name for name in gold if gold[name] and name != "_about"]))]
    item = data.draw(st.sampled_from(section))
    item[data.draw(st.sampled_from(sorted(item)))] = value

    with suppress(InvalidGold):
        drawn = build_graph(read(gold))
        assert {edge[end] for edge in drawn.edges.values() for end in ("start", "end")} <= drawn.nodes.keys()


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [(["absent.json"], 1, "Cannot read absent.json"), ([SAMPLE, "--load"], 2, "a workspace of its own")],
)
def test_the_command_refuses_before_it_calls_a_server(monkeypatch, capsys, tmp_path, arguments, status, message):
    monkeypatch.setattr(sys, "argv", ["citeloom", "eval", "--data-dir", str(tmp_path), "--gold", *map(str, arguments)])
    with pytest.raises(SystemExit) as ending:
        main()

    assert ending.value.code == status
    assert message in capsys.readouterr().err
