"""A gold graph on real stores, with no parser, extractor or critic running."""

import asyncio
import json

from typer.testing import CliRunner

from citeloom import Client
from citeloom_cli.main import app
from citeloom_common.graph.store import Query
from citeloom_launcher.services import API, VECTORS
from citeloom_query_api.http.routes import gold
from citeloom_query_api.library.gold import loader
from tests.support.folders import ROOT
from tests.support.library import assert_problem

SAMPLE = ROOT / "examples/gold.json"
NOTHING = {"nodes": 0, "vectors": 0, "files": 0}


def load_and_analyse(url):
    def evaluate(*options):
        ran = CliRunner().invoke(app, ["eval", "--gold", str(SAMPLE), "--url", url, "-w", "gold", "--json", *options])
        assert ran.exit_code == 0, ran.exception
        return json.loads(ran.stdout)

    assert evaluate("--load")["sections"]["results"] == 30
    sections = evaluate()["sections"]
    assert {name for name, each in sections.items() if each["f1"] != 1} == {"similar_to", "corrects", "conflicts"}
    assert not any(each["missed"] or each["extra"] for each in sections.values())

    with Client(url, workspace="gold") as client:
        rows = client.leaderboard("FenBench", metric="EM")["rows"]
        assert [row["value"] for row in rows] == [61.2, 59.4, 53.8, 44.6, 41.2]
        assert [step["parent"]["name"] for step in client.lineage("SedgeNet")["ancestors"]] == ["Quillnet", "ReedRank"]
        assert [link["target"]["paper"]["id"] for link in client.disagreements("contradicts")] == ["paper_quillnet"] * 2
        assert [each["id"] for each in client.wanted_papers()] == ["paper_transcribing", "paper_local-names"]
        assert client.check_citations("paper_sedgenet") == {"missing": [], "stale": []}
        assert client.affiliations("Maren Oskeby")["affiliations"][0]["last_year"] == 2020


async def fail_to_load(system, monkeypatch):
    library = await system.workspace("lab")
    # Past the limit on other bodies.
    padded = SAMPLE.read_bytes() + b" " * 2**21

    assert_problem(await library.request("PUT", "/gold", content=b"{"), 422, "invalid_gold")
    with monkeypatch.context() as patch:
        patch.setitem(loader.QUERIES, "mark_gold", Query("fails", "RETURN 1 / 0"))
        assert_problem(await library.request("PUT", "/gold", content=padded), 500, "internal_error")
    assert await system.holdings(library) == NOTHING

    await library.upload("A heron.", "note.txt")
    assert_problem(await library.request("PUT", "/gold", content=padded), 409, "workspace_not_empty")
    monkeypatch.setattr(gold, "MAX_GOLD_MB", 1)
    assert_problem(await library.request("PUT", "/gold", content=padded), 413, "gold_too_large")


async def test_a_gold_graph_is_loaded_analysed_kept_unchanged_and_erased(system, monkeypatch):
    """One test, so that the services are started once."""
    await system.start(API, VECTORS, "linker")
    await asyncio.to_thread(load_and_analyse, system.url)
    library = await system.workspace("gold")
    before = await system.holdings(library)

    for method, path, options in [
        ("POST", "/documents", {"files": {"file": ("note.txt", b"A heron.")}}),
        ("POST", "/edits", {"json": {"action": "correct_cell", "result_id": "result_absent"}}),
        ("DELETE", "/documents/doc_quillnet", {}),
        ("PUT", "/gold", {"content": SAMPLE.read_bytes()}),
    ]:
        assert_problem(await library.request(method, path, **options), 409, "gold_workspace")
    assert await system.holdings(library) == before

    assert (await library.request("DELETE")).status_code == 204
    assert await system.holdings(library) == NOTHING
    assert not (await library.call("PUT"))["is_gold"]
    await fail_to_load(system, monkeypatch)
