from tests.support.library import assert_problem
from tests.support.papers import FENBENCH, QUILLNET
from tests.support.pdfs import simple_pdf


async def test_a_passage_is_found_by_meaning_by_a_rare_word_and_in_chinese(library):
    notes = {
        "doctor": "The physician prescribed antibiotics for the infection.",
        "code": "The spare part is listed under ZX-4417 in the catalogue.",
        "chinese": "湿地里的芦苇每年秋天都会开花，白鹭常在那里筑巢。",
        "other": "The orchestra rehearsed the second movement until midnight.",
    }
    ids = {name: await library.upload(text, f"{name}.txt") for name, text in notes.items()}
    await library.settle()

    for query, name in (("doctor gives medicine", "doctor"), ("zx 4417", "code"), ("白鹭筑巢", "chinese")):
        assert (await library.search(query))[0]["document_id"] == ids[name], query
    assert len(await library.search("?!", k=3)) == 3


async def test_a_hit_names_its_page_and_place(library):
    filler = ["The water level was read at the sluice, and written in the book. " * 12] * 7
    await library.add(simple_pdf("Levels", [*filler, "A kingfisher was seen on the last day."]))

    best, *rest = await library.search("kingfisher", k=3)

    assert ("kingfisher" in best["text"], best["page"], best["title"], len(best["box"])) == (True, 2, "Levels", 4)
    assert 1 >= best["score"] > rest[0]["score"] >= rest[1]["score"]


async def test_filters_by_document_and_year(library):
    old, new = await library.upload(QUILLNET), await library.upload(FENBENCH)
    undated = (await library.add("FenBench is named in this note too.", "note.txt"))["id"]

    async def found(**filters):
        return {hit["document_id"] for hit in await library.search("FenBench", **filters)}

    assert await found() == {old, new, undated}
    assert await found(document_ids=[old, undated]) == {old, undated}
    assert await found(year_from=2023) == {new}
    assert await found(year_to=2021) == {old}
    assert await found(year_from=2022, document_ids=[old]) == await found(document_ids=[]) == set()


async def test_a_query_that_cannot_be_meant_is_refused(library):
    bodies = ['{"query": " "}', '{"query": "a", "k": 0}', '{"query": "a", "yaer_from": 2020}', '{"query": "\\ud800"}']
    bodies += ['{"query": "a", "year_from": 2021, "year_to": 2020}', '{"query": ', '{"query": "a", "\\ud800": 1}']
    for body in bodies:
        response = await library.request("POST", "/search", content=body, headers={"Content-Type": "application/json"})
        assert_problem(response, 422, "invalid_request")
    assert await library.search("an empty library") == []


async def test_the_graph_reads_the_same_in_any_page_size_and_around_one_node(library):
    paper = await library.add(QUILLNET)
    await library.add(FENBENCH)
    nodes, edges = await library.graph()
    shared = (await library.entities())["FenBench"]["id"]

    assert (await library.all("/graph/nodes", limit=3), await library.all("/graph/edges", limit=3)) == (nodes, edges)
    around = await library.all("/graph/edges", node_id=shared, limit=1)
    assert around == [edge for edge in edges if edge["target"] == shared]
    assert [edge["type"] for edge in around] == ["REFERS_TO", "REFERS_TO"]
    own = await library.all("/graph/nodes", document_id=paper["id"], limit=4)
    assert {node["type"] for node in own} == {"Document", "Chunk", "Mention", "Entity", "Header", "Paper"}
    assert {node["properties"].get("source_id") for node in own} == {paper["id"], None}
