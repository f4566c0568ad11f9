"""The graph of a small library, and each analysis of it."""

import pytest

from tests.support.library import assert_problem
from tests.support.research import (
    FENBENCH,
    HEADER,
    MARROWGATE,
    PEAT,
    QUILLNET,
    Written,
    add_all,
    board,
    edit,
    paper_of,
    undo,
)
from tests.support.waiting import until

REPRODUCTION = Written(
    "A Reproduction Study of Quillnet",
    ("Sunniva Brackwater", "Tobiah Wrenfield"),
    2023,
    "We reproduce Quillnet on FenBench. We find that Quillnet performs worse than ReedRank on FenBench.",
    "We reproduce Quillnet [1] from its code, on the FenBench dataset [2].",
    (HEADER, ("Quillnet (reproduced)", "51.0"), ("ReedRank", "53.5")),
    cites=(QUILLNET, FENBENCH),
    institution="Mire Institute",
)
ERRATUM = Written(
    f"Erratum: {MARROWGATE.title}",
    MARROWGATE.authors,
    2023,
    "A script counted some answers twice.",
    "The number for the FenBench dataset [2] in our paper [1] was wrong.",
    (
        ("Method", "Source", "FenBench F1"),
        ("Marrowgate", "[1] as published", "64.0"),
        ("Marrowgate", "corrected", "63.1"),
    ),
    cites=(MARROWGATE, FENBENCH),
)
LATE = Written(
    "SedgeNet: Small Readers for the Field",
    ("Dario Quennell",),
    2024,
    "We propose SedgeNet, a small reader. SedgeNet achieves state-of-the-art results on FenBench.",
    "We evaluate on the FenBench dataset [2] and the MarshQA dataset. Peat is wet [3].",
    (("Method", "FenBench F1", "MarshQA F1"), ("Quillnet [1]", "60.2", "48.3"), ("SedgeNet (ours)", "62.0", "49.0")),
    cites=(QUILLNET, FENBENCH, PEAT),
)
LIBRARY = (FENBENCH, QUILLNET, MARROWGATE, REPRODUCTION, ERRATUM, LATE)


async def test_each_analysis_of_a_library(system, library):
    ids = [document["paper_id"] for document in await add_all(library, *LIBRARY)]
    for check in (
        check_intents,
        check_numbers,
        check_lineage,
        check_citations,
        check_gaps,
        check_people,
        check_refusals,
    ):
        await check(library, *ids)

    before = await system.holdings(library)
    draft = LATE.but(
        title="SedgeNet: A Draft", body="A gate reaches 64.0 [1] on the FenBench dataset.", cites=(MARROWGATE,)
    )
    checked = await library.call("POST", "/citation-check", files={"file": ("draft.md", draft.text)})
    assert [each["paper_id"] for each in checked["missing"]] == [ids[0]]
    assert [(each["correction_id"], each["quoted"][0]["new"]) for each in checked["stale"]] == [(ids[4], 63.1)]
    assert_problem(
        await library.request("POST", "/citation-check", files={"file": ("a.pdf", b"%PDF-1")}), 422, "truncated_file"
    )
    assert await system.holdings(library) == before

    async def scratch_is_gone():
        return not await system.cypher("MATCH (n) WHERE coalesce(n.workspace, n.name) STARTS WITH 'scratch-' RETURN n")

    await until(scratch_is_gone)


async def check_intents(library, fenbench, quillnet, marrowgate, reproduction, erratum, late):
    edges = await library.all("/graph/edges", type="CITES")
    intents = {(e["source"], e["target"]): (e["properties"]["intent"], e["properties"]["decided_by"]) for e in edges}
    assert intents[quillnet, fenbench] == ("uses_dataset", "graph")
    assert intents[marrowgate, quillnet] == ("extends", "graph")
    assert intents[reproduction, quillnet] == ("reproduces", "graph")
    assert intents[erratum, marrowgate] == ("corrects", "graph")
    assert intents[late, quillnet] == ("compares_against", "graph")
    assert (await library.get(f"/papers/{late}"))["references"][2]["intent_decided_by"] == "sentence"


async def check_numbers(library, fenbench, quillnet, marrowgate, reproduction, erratum, late):
    rows = (await library.get("/leaderboard", dataset="fenbench", metric="f-score"))["rows"]
    assert [(row["method"]["name"], row["value"], row["standing"], row["paper_id"]) for row in rows] == [
        ("Marrowgate", 63.1, "proposer", marrowgate),
        ("SedgeNet", 62.0, "proposer", late),
        ("Quillnet", 61.2, "proposer", quillnet),
        ("ReedRank", 53.8, "independent", quillnet),
    ]
    assert rows[0]["corrected"]["paper_id"] == erratum
    assert sorted(run["value"] for run in rows[2]["other_runs"]) == [51.0, 60.2, 61.2]
    assert await board(library, split="dev") == []

    found = await library.all("/disagreements", limit=2)
    assert {(each["type"], each["source"]["paper"]["id"], each["target"]["paper"]["id"]) for each in found} == {
        ("contradicts", reproduction, quillnet),
        ("beaten", late, erratum),
        ("misquotes", late, quillnet),
        ("corrects", erratum, marrowgate),
    }
    claims = [claim for each in (marrowgate, late) for claim in (await library.get(f"/papers/{each}"))["claims"]]
    assert [claim["verdict"] for claim in claims] == ["stands", "beaten"]
    assert "63.1" in claims[1]["conflicts"][0]["basis"]


async def check_lineage(library, fenbench, quillnet, marrowgate, reproduction, *_):
    (up,) = (await library.get("/lineage", method="marrowgate"))["ancestors"]
    assert (up["parent"]["name"], up["quote"]) == ("Quillnet", "Marrowgate extends Quillnet [1] with a gate.")
    assert (await library.get("/lineage", method="Quillnet"))["descendants"] == [up]

    relation = await library.get(f"/papers/{quillnet}/relation/{marrowgate}")
    assert (relation["lineage"], [each["name"] for each in relation["shared_authors"]]) == ([up], ["Nkechi Aldermoor"])
    assert [each["id"] for each in relation["shared_references"]] == [fenbench]
    links = (await library.get(f"/papers/{reproduction}/relation/{quillnet}"))["links"]
    assert {link["type"] for link in links} == {"contradicts", "reproduces"}


async def check_citations(library, fenbench, quillnet, marrowgate, reproduction, erratum, late):
    (missing,) = (await library.get(f"/papers/{late}/citation-check"))["missing"]
    assert (missing["paper_id"], missing["reasons"][0]["kind"]) == (marrowgate, "stronger_result")
    assert await library.get(f"/papers/{quillnet}/citation-check") == {"missing": [], "stale": []}
    (wanted,) = await library.all("/wanted-papers")
    assert (wanted["title"], set(wanted["cited_by"])) == (PEAT.title, {fenbench, quillnet, late})
    assert [each["paper"]["id"] for each in await library.all("/influence", limit=4)][:2] == [fenbench, quillnet]


async def check_gaps(library, *_):
    assert {gap["text"] for gap in await library.all("/gaps")} >= {
        "Marrowgate has no result on MarshQA.",
        "No paper reproduces Marrowgate.",
    }
    assert [gap["kind"] for gap in await library.all("/gaps", method="Quillnet")] == []


async def check_people(library, fenbench, quillnet, marrowgate, reproduction, erratum, late):
    bridges = await library.all("/authors/bridges")
    assert {each["author"]["name"] for each in bridges} == {"Maren Oskeby", "Nkechi Aldermoor"}
    groups = await library.all("/authors/groups")
    assert [(group["paper_ids"], group["isolated"]) for group in groups[1:]] == [([reproduction], True), ([late], True)]
    history = (await library.get("/authors/affiliations", author="Maren T. Oskeby"))["affiliations"]
    assert [(each["institution"]["name"], each["first_year"]) for each in history] == [
        ("Withy Cross College", 2019),
        ("Saltings Research Station", 2021),
    ]


async def check_refusals(library, fenbench, *_):
    for path, parameters, status, code in (
        ("/leaderboard", {"dataset": "Nowhere"}, 404, "dataset_not_found"),
        ("/leaderboard", {"dataset": "FenBench", "metric": "speed`) //"}, 404, "metric_not_found"),
        ("/leaderboard", {"dataset": "FenBench", "split": "all"}, 422, "invalid_request"),
        ("/leaderboard", {"dataset": "FenBench", "subset": "hard"}, 404, "subset_not_found"),
        ("/lineage", {"method": "FenBench"}, 404, "method_not_found"),
        (f"/papers/{fenbench}/relation/{fenbench}", {}, 422, "invalid_request"),
        ("/papers/paper_0/citation-check", {}, 404, "paper_not_found"),
    ):
        assert_problem(await library.request("GET", path, params=parameters), status, code)


async def test_any_order_gives_one_graph_and_a_deletion_gives_the_graph_without_that_paper(system):
    system.configure(concurrency=3)
    await system.start()
    at_once, in_turn = await system.workspace("at-once"), await system.workspace("in-turn")
    documents = await add_all(at_once, *LIBRARY)
    for paper in (LATE, ERRATUM, REPRODUCTION, FENBENCH):
        await add_all(in_turn, paper)
    without = await in_turn.graph()
    await add_all(in_turn, MARROWGATE, QUILLNET)
    assert await at_once.graph() == await in_turn.graph()

    for document in documents[1:3]:
        await at_once.delete(document["id"])
    await at_once.settle()
    assert await at_once.graph() == without

    for document in (documents[0], *documents[3:]):
        await at_once.delete(document["id"])
    await at_once.settle()
    assert await system.holdings(at_once) == {"nodes": 0, "vectors": 0, "files": 0}


@pytest.mark.shared
async def test_edits_take_effect_outlive_reprocessing_and_can_be_undone(system, library):
    misread = MARROWGATE.but(cites=(QUILLNET.but(title="A Note on Notebooks and Ink", authors=("N. Moor",)), FENBENCH))
    first, second = await add_all(library, QUILLNET, misread)
    before, paper, citing = await library.graph(), await paper_of(library, first), await paper_of(library, second)
    reedrank, quillnet = paper["results"]

    edits = [
        await edit(library, "correct_cell", result_id=reedrank["id"], fields={"value": 70.5, "method": "ReedRank-XL"}),
        await edit(library, "rename", id=quillnet["method"]["id"], name="Quill's `Net`"),
        await edit(library, "merge", ids=[paper["id"], citing["references"][0]["paper_id"]]),
        await edit(
            library, "correct_header", document_id=second["id"], fields={"authors": ["Ravi K. Tellenbach", "Bo Ng"]}
        ),
    ]
    await library.call("POST", f"/documents/{first['id']}/reprocess")
    await library.settle()

    assert await board(library) == [("ReedRank-XL", 70.5), ("Marrowgate", 64.0), ("Quill's `Net`", 61.2)]
    assert (await paper_of(library, first))["results"][0]["edit_ids"] == edits[:1]
    assert (await library.get("/lineage", method="quill's net"))["descendants"][0]["child"]["name"] == "Marrowgate"
    edited = await paper_of(library, second)
    assert (edited["references"][0]["paper_id"], edited["authors"][1]["name"]) == (paper["id"], "Bo Ng")
    assert (await library.document(second["id"]))["warnings"] == []
    assert [each["id"] for each in await library.all("/edits", limit=3)] == edits

    await undo(library, *edits)
    assert await library.graph() == before

    for body, status, code in (
        ({"action": "merge", "ids": [quillnet["method"]["id"]] * 2}, 409, "already_one"),
        ({"action": "merge", "ids": [quillnet["method"]["id"], paper["id"]]}, 404, "entity_not_found"),
        ({"action": "split", "id": reedrank["method"]["id"], "names": ["ReedRank"]}, 422, "invalid_request"),
        ({"action": "rename", "id": quillnet["method"]["id"], "name": " - "}, 422, "invalid_request"),
        ({"action": "correct_cell", "result_id": first["id"]}, 404, "result_not_found"),
        ({"action": "correct_header", "document_id": first["id"], "fields": {}}, 422, "invalid_request"),
    ):
        assert_problem(await library.request("POST", "/edits", json=body), status, code)
    assert_problem(await library.request("DELETE", f"/edits/{edits[0]}"), 404, "edit_not_found")

    await edit(library, "correct_cell", result_id=reedrank["id"], fields={"held": True})
    assert [name for name, _ in await board(library)] == ["Marrowgate", "Quillnet"]
    await library.delete(first["id"])
    await library.settle()
    assert await library.all("/edits") == []


async def test_a_board_with_no_stated_split_can_be_asked_for(library):
    unstated = MARROWGATE.but(table=(HEADER, ("Marrowgate (ours)", "64.0")), caption="Results.", cites=())
    on_dev = QUILLNET.but(title="Quillnet Again", caption="Results on the dev set.", imprint="")
    await add_all(library, QUILLNET, on_dev.but(table=(HEADER, ("Sedge (ours)", "50.0"))), unstated)

    boards = [await library.get("/leaderboard", dataset="FenBench", metric="F1", exact=each) for each in (False, True)]

    assert [each["split"] for each in boards] == ["test", None]


async def test_each_erratum_counts_and_the_latest_wins(library):
    def erratum(year, *rows):
        table = (HEADER, *((f"{method} (corrected)", value) for method, value in rows))
        return Written(f"Erratum: {QUILLNET.title}", QUILLNET.authors, year, "A script was wrong.", table=table)

    await add_all(
        library,
        QUILLNET,
        erratum(2023, ("Quillnet", "58.0")),
        erratum(2022, ("Quillnet", "59.1"), ("ReedRank", "52.0")),
    )

    assert await board(library) == [("Quillnet", 58.0), ("ReedRank", 52.0)]


async def test_splitting_a_spelling_off_an_author_leaves_those_with_the_same_initial(library):
    authors = ("Maren Oskeby", "Maren T. Oskeby", "Mikael Oskeby")
    titles = ("Eels Under Winter Ice", "Newts Beside Old Drains", "Lichens on Pump Houses")
    await add_all(
        library, *(Written(title, (name,), 2020, "We count.") for title, name in zip(titles, authors, strict=True))
    )
    (maren,) = await library.all("/entities", name="Maren Oskeby")

    await edit(library, "split", id=maren["id"], names=["Maren T. Oskeby"])

    assert sorted((each["name"], each["sources"]) for each in await library.all("/entities", type="Author")) == [
        (name, 1) for name in authors
    ]
