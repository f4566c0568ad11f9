"""From a PDF to its paper, and to the papers that it cites."""

from tests.support.citing import citing_pdf
from tests.support.library import assert_problem

HERON_TITLE = "Counting Herons from Sluice Gates"
HERONS = citing_pdf(HERON_TITLE, "Maren Oskeby and Ilse Marrow", imprint="Published 3 May 2019. doi:10.5555/fen-2031")
HERON_ENTRY = ["Maren Oskeby and Ilse Marrow. 2019. Counting herons from sluice gates. In Fen Letters."]
PEAT_ENTRY = ["D. Quennell. Peat drainage in cold winters. Mire Studies, 4(2):11-19, 2011."]
EELS = citing_pdf("Eels Under Winter Ice", entries=[HERON_ENTRY, PEAT_ENTRY])
NEWTS = citing_pdf(
    "Newts Beside Old Drains",
    "Tobin Reed",
    [["Quennell D (2011) Peat Drainage in Cold Winters. Mire Stud 4: 11-19."], HERON_ENTRY],
)


async def paper_of(library, document):
    return await library.get(f"/papers/{document['paper_id']}")


async def links(library, kind):
    return {(edge["source"], edge["target"]) for edge in await library.all("/graph/edges", type=kind)}


async def test_a_paper_shows_its_header_and_each_reference_with_its_sentence(library):
    document = await library.add(EELS)
    paper = await paper_of(library, document)

    assert (document["status"], document["warnings"]) == ("done", [])
    assert (paper["title"], paper["document_ids"]) == ("Eels Under Winter Ice", [document["id"]])
    assert [(author["name"], author["affiliations"]) for author in paper["authors"]] == [
        ("Ilse Marrow", ["Withy Cross College"]),
        ("Tobin Reed", ["Withy Cross College"]),
    ]
    assert paper["abstract"].startswith("The wardens of the marsh")
    assert [section["title"] for section in paper["sections"]] == ["Abstract", "Introduction", "References"]
    peat = paper["references"][1]
    assert (peat["authors"], peat["year"], peat["venue"]) == (["D. Quennell"], 2011, "Mire Studies")
    assert [(context["text"], context["page"], context["section"]) for context in peat["contexts"]] == [
        ("Earlier wardens counted the birds of pool 2 by hand [2].", 1, "Introduction")
    ]
    assert await links(library, "WROTE") == {(author["id"], paper["id"]) for author in paper["authors"]}
    assert await links(library, "CITES") == {(paper["id"], each["paper_id"]) for each in paper["references"]}


async def test_a_stub_becomes_the_paper_and_a_stub_again_and_both_ids_keep_resolving(library):
    citing = await library.add(EELS)
    stub_id = (await paper_of(library, citing))["references"][0]["paper_id"]
    before = await library.graph()
    assert not (await library.get(f"/papers/{stub_id}"))["in_library"]

    cited = await library.add(HERONS)
    paper = await library.get(f"/papers/{stub_id}")
    assert (paper["id"], paper["in_library"], paper["date"]) == (cited["paper_id"], True, "2019-05-03")
    assert (await library.get(f"/graph/nodes/{stub_id}"))["id"] == paper["id"]
    assert (citing["paper_id"], paper["id"]) in await links(library, "CITES")

    await library.delete(cited["id"])
    await library.settle()
    assert (await library.get(f"/papers/{paper['id']}"))["id"] == stub_id
    assert await library.graph() == before


async def test_a_doi_that_breaks_at_its_hyphen_links_to_the_right_paper(library):
    other = citing_pdf("Lichens on Pump Houses", imprint="doi:10.5555/fen2031")
    entry = ["M. Oskeby. A heron count. Fen Letters, 2019. doi:10.5555/fen-", "2031."]
    cited = await library.add(HERONS)
    await library.add(other)

    (reference,) = (await paper_of(library, await library.add(citing_pdf("Mayflies", entries=[entry]))))["references"]

    assert (reference["doi"], reference["paper_id"]) == ("10.5555/fen-2031", cited["paper_id"])


async def test_any_order_and_reprocessing_give_the_same_papers(system):
    system.configure(concurrency=3)
    await system.start()
    in_turn, at_once = await system.workspace("in-turn"), await system.workspace("at-once")
    documents = [await in_turn.add(content) for content in (HERONS, EELS, NEWTS)]
    for content in (NEWTS, EELS, HERONS):
        await at_once.upload(content)
    await in_turn.call("POST", f"/documents/{documents[1]['id']}/reprocess")
    await at_once.settle()
    await in_turn.settle()

    assert await at_once.graph() == await in_turn.graph()
    assert {paper["id"] for paper in await at_once.all("/papers", limit=2)} == {d["paper_id"] for d in documents}
    (stub,) = await at_once.all("/papers", in_library=False)
    assert stub["title"].lower() == "peat drainage in cold winters"
    assert len(await links(at_once, "CITES")) == 4


async def test_a_telling_title_joins_two_documents_and_a_generic_one_does_not(library):
    first, second = [await library.add(citing_pdf("Editorial", imprint=f"Issue {number}")) for number in (1, 2)]
    published = await library.add(HERONS)
    preprint = await library.add(citing_pdf(HERON_TITLE, "Maren Oskeby"))

    assert first["paper_id"] != second["paper_id"]
    assert (await paper_of(library, preprint))["document_ids"] == [published["id"], preprint["id"]]


async def test_a_note_is_no_paper_and_a_deleted_paper_is_gone(library):
    note = await library.add("Ask Tobin Reed about the sluice.", "note.txt")
    document = await library.add(EELS)
    await library.delete(document["id"])

    assert note["paper_id"] is None
    assert_problem(await library.request("GET", f"/papers/{document['paper_id']}"), 404, "paper_not_found")
    await library.settle()
    assert await library.all("/graph/nodes", type="Paper") == []
