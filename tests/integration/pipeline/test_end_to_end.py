"""A document passes every stage, and what lands can be searched and traced to its words."""

from itertools import pairwise
from pathlib import Path

import pytest

from citeloom_parser.readers import read_file
from tests.support.library import steps
from tests.support.papers import FENBENCH, QUILLNET, numbered_paper

SAMPLE = Path("examples/papers/quillnet.pdf")
STAGES = ["parser", "extractor", "linker", "critic"]


async def test_a_paper_passes_the_four_stages_in_order(library):
    document = await library.add(QUILLNET, "quillnet.pdf")

    assert (document["status"], document["error"], document["warnings"]) == ("done", None, [])
    assert steps(document, "started") == steps(document, "finished") == STAGES
    assert (document["title"], document["year"], document["pages"]) == ("Quillnet Reads Field Notebooks", 2021, 1)


async def test_chunks_form_one_chain_and_every_item_points_to_its_words(library):
    document = await library.add(SAMPLE.read_bytes(), SAMPLE.name)
    text = read_file(SAMPLE, SAMPLE.name, max_pages=10).text

    chunks = sorted(await library.all("/graph/nodes", type="Chunk"), key=lambda node: node["properties"]["position"])
    chain = {(edge["source"], edge["target"]) for edge in await library.all("/graph/edges", type="NEXT_CHUNK")}
    assert len(chunks) == document["chunks"] > 3
    assert chain == set(pairwise(chunk["id"] for chunk in chunks))
    assert {(c["properties"]["source_file"], c["properties"]["source_name"]) for c in chunks} == {
        (SAMPLE.name, document["title"])
    }
    mentions = await library.all("/graph/nodes", type="Mention")
    assert {"Quillnet", "FenBench"} <= {mention["properties"]["name"] for mention in mentions}
    for item in (node["properties"] for node in chunks + mentions):
        left, top, right, bottom = item["box"]
        assert text[item["start"] : item["end"]] == item.get("quote", item.get("text"))
        assert 0 < left < right
        assert 0 < top < bottom
        assert item["origin"]


async def test_any_order_and_any_number_of_workers_give_the_same_graph(system):
    papers = {f"{number}.pdf": numbered_paper(number) for number in range(8)}
    system.configure(concurrency=4)
    await system.start()
    one_by_one, at_once = await system.workspace("one-by-one"), await system.workspace("at-once")

    for filename, content in papers.items():
        await one_by_one.add(content, filename)
    for filename, content in reversed(papers.items()):
        await at_once.upload(content, filename)
    await at_once.settle()

    assert await at_once.graph() == await one_by_one.graph()
    institute = (await at_once.entities())["KVRI"]
    assert (institute["sources"], institute["aliases"]) == (8, ["Kestrel Valley Research Institute"])


@pytest.mark.shared
async def test_reprocessing_changes_nothing_and_leaves_nothing_behind(system, library):
    document = await library.add(QUILLNET)
    await library.add(FENBENCH)
    graph, holdings = await library.graph(), await system.holdings(library)

    await library.call("POST", f"/documents/{document['id']}/reprocess")
    await library.settle()

    assert steps(await library.document(document["id"]), "finished") == STAGES * 2
    assert (await library.graph(), await system.holdings(library)) == (graph, holdings)
    assert (await library.search("bittern nests"))[0]["document_id"] == document["id"]


async def test_reprocessing_removes_what_an_earlier_release_extracted(system, library):
    document = await library.add(QUILLNET)
    clean = await library.graph()
    await system.cypher(
        """MATCH (m:Mention {name: 'FenBench'})
           CREATE (old:Item:Evidence:Mention)-[:REFERS_TO]->
                  (:Item:Entity {workspace: m.workspace, id: 'entity_old', dirty_key: 'name:old'})
           SET old = m {.*, id: 'mention_old', name_key: 'old', entity_key: 'old', dirty_keys: ['name:old']}"""
    )
    assert await library.graph() != clean

    await library.call("POST", f"/documents/{document['id']}/reprocess")
    await library.settle()

    assert await library.graph() == clean


async def test_an_entity_id_still_resolves_after_a_merge_and_after_its_undoing(library):
    await library.add(numbered_paper(0))
    alone = (await library.entities())["KVRI"]["id"]

    defining = await library.add(numbered_paper(3))
    merged = await library.get(f"/graph/nodes/{alone}")
    assert merged["id"] != alone
    assert merged["properties"]["sources"] == 2

    await library.delete(defining["id"])
    await library.settle()
    assert (await library.get(f"/graph/nodes/{alone}"))["properties"]["aliases"] == []
    assert (await library.request("GET", f"/graph/nodes/{merged['id']}")).status_code == 404


async def test_the_critic_reports_what_the_source_does_not_say(system):
    async def misquote(run, work):
        notices = await run(work)
        await system.cypher("MATCH (m:Mention {name: 'FenBench'}) SET m.quote = 'Captain Verrow'")
        return notices

    await system.start(without=["extractor"])
    await system.start_altered("extractor", misquote)
    library = await system.workspace("lab")

    document = await library.add(QUILLNET)

    (flagged,) = [node for node in await library.all("/graph/nodes") if node["properties"].get("unsupported")]
    (warning,) = document["warnings"]
    assert (document["status"], flagged["properties"]["name"]) == ("partial", "FenBench")
    assert (warning["stage"], warning["code"], warning["pages"]) == ("critic", "unsupported_evidence", [1])
    assert flagged["id"] in warning["message"]

    await system.stop("extractor")
    await system.start("extractor")
    await library.call("POST", f"/documents/{document['id']}/retry")
    await library.settle()
    assert (await library.document(document["id"]))["status"] == "done"
