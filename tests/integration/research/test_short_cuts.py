"""What is kept or skipped for speed gives the same graph, and the same answers, as working everything out."""

from collections import Counter

import pytest

from benchmarks import invented
from citeloom_common.records import dirty
from citeloom_linker import stage
from tests.support.folders import ROOT
from tests.support.research import FENBENCH, HEADER, MARROWGATE, QUILLNET, add_all, board, edit
from tests.system.chaos.contents import NODES, differences, graph_lines

GOLD = ROOT / "examples/gold.json"
AS_AN_EARLIER_RELEASE_LEFT_IT = (
    "MATCH (n:Ledger) REMOVE n.sheets, n.family_keys, n.written_in, n.quotations_json RETURN count(n) AS ledgers"
)


def respelt(number, old, new):
    paper = invented.paper(number, paragraphs=1)
    return paper.but(body=paper.body.replace(old, new))


@pytest.mark.shared
async def test_the_fast_path_gives_the_graph_that_recomputing_does_in_the_other_order(system, library, monkeypatch):
    # The commonest spelling of a name changes on the way, and so does the commonest year of a cited work.
    papers = [respelt(number, "Earlier work", "Earlier Work" if number > 1 else "Earlier work") for number in range(6)]
    cited = papers[0].cites[0]
    papers = [
        paper.but(cites=(*paper.cites, cited.but(year=cited.year + (number > 1))))
        for number, paper in enumerate(papers)
    ]

    async def graph_of(workspace, ordered):
        for paper in ordered:
            await add_all(workspace, paper)
        return Counter(graph_lines(await system.cypher(NODES, workspace=workspace.name)))

    settled, unmark = Counter(), dirty.unmark

    async def watched(transaction, source_id, keys):
        settled.update(key.partition(":")[0] for key in keys)
        await unmark(transaction, source_id, keys)

    monkeypatch.setattr(dirty, "unmark", watched)
    quick = await graph_of(library, papers)
    monkeypatch.setattr(stage, "FAST_PATHS", ())
    slow = await graph_of(await system.workspace(f"{library.name}-slow"), papers[::-1])

    assert differences(quick, slow) == []
    assert {kind: count > 5 for kind, count in settled.items()} == {dirty.PAPER: True, dirty.NAME: True}


async def test_a_split_holds_for_a_document_that_is_deleted_and_added_again(library):
    other = FENBENCH.but(title="Notes on Sluices", abstract="We read notes.", body="We use the ReedRank method.")
    twin = other.but(title="Notes on Pumps", authors=("Tobin Reed",))
    _, document = await add_all(library, other, twin)

    async def meanings():
        return await library.all("/entities", name="ReedRank")

    (entity,) = await meanings()
    await edit(library, "split", id=entity["id"], document_ids=[document["id"]])
    await library.delete(document["id"])
    await library.settle()
    await add_all(library, twin)

    assert [each["sources"] for each in await meanings()] == [1, 1]


async def test_papers_that_were_linked_without_sheets_give_the_same_board_and_are_still_quoted(system, library):
    await add_all(library, FENBENCH, QUILLNET, MARROWGATE)
    before = await library.get("/leaderboard", dataset="FenBench")
    assert await system.cypher(AS_AN_EARLIER_RELEASE_LEFT_IT) == [{"ledgers": 3}]

    await add_all(library, FENBENCH.but(title="Notes on Sluices", abstract="We read notes.", cites=()))
    assert await library.get("/leaderboard", dataset="FenBench") == before

    table = (HEADER, ("Quillnet [1]", "61.2"), ("Sedgeway (ours)", "66.5"))
    await add_all(
        library,
        MARROWGATE.but(title="Sedgeway: Reading Margins", abstract="We propose Sedgeway, a reader.", table=table),
    )
    assert await board(library) == [("Sedgeway", 66.5), ("Marrowgate", 64.0), ("Quillnet", 61.2), ("ReedRank", 53.8)]
    assert len(await library.all("/graph/edges", type="QUOTED_FROM")) == 2


async def test_a_reading_is_used_again_only_until_the_library_changes(library):
    async def ranked():
        return [each["paper"]["title"] for each in await library.all("/influence")]

    async def statements():
        answer = await library.call("POST", "/ask", json={"question": "Which papers are the most influential?"})
        return [query["name"] for query in answer["queries"]]

    (first,) = await add_all(library, FENBENCH)
    assert await ranked() == [FENBENCH.title]
    (second,) = await add_all(library, QUILLNET)
    assert await ranked() == [FENBENCH.title, QUILLNET.title]
    assert "citation_graph" in await statements()

    await library.delete(first["id"])
    assert await ranked() == [QUILLNET.title]
    await library.delete(second["id"])
    await library.settle()
    assert await ranked() == []
    await library.call("PUT", "/gold", content=GOLD.read_bytes())
    assert len(await ranked()) == 5
