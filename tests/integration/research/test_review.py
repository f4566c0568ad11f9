"""The routes that the web app's review, map and entity graph are drawn from."""

from tests.support.memory import Memory
from tests.support.research import FENBENCH, MARROWGATE, QUILLNET, add_all, edit, paper_of


async def test_the_map_and_what_awaits_review_follow_the_library(library):
    misspelt = MARROWGATE.but(institution="Saltinqs Research Station")
    fenbench, quillnet, marrowgate = await add_all(library, FENBENCH, QUILLNET, misspelt)
    result = (await paper_of(library, quillnet))["results"][0]

    cites = {each["paper"]["id"]: each["cites"] for each in await library.all("/citation-map", limit=2)}
    assert cites[fenbench["paper_id"]] == []
    assert {"paper_id": quillnet["paper_id"], "intent": "extends"} in cites[marrowgate["paper_id"]]

    assert await library.all("/review/results") == []
    await edit(library, "correct_cell", result_id=result["id"], fields={"held": True})
    assert [(each["paper"]["id"], each["held"]) for each in await library.all("/review/results")] == [
        (quillnet["paper_id"], 1)
    ]

    (pair,) = await library.all("/review/names", type="Institution")
    assert {pair["first"]["name"], pair["second"]["name"]} == {QUILLNET.institution, misspelt.institution}
    await edit(library, "merge", ids=[pair["first"]["id"], pair["second"]["id"]])
    assert await library.all("/review/names", type="Institution") == []

    cell = await library.get(f"/documents/{quillnet['id']}/evidence", node_id=result["id"])
    foreign = await library.get(f"/documents/{fenbench['id']}/evidence", node_id=result["id"])
    assert (cell["excerpt"]["text"], cell["is_pdf"], cell["marks"]) == (result["printed"], False, [])
    assert foreign["excerpt"]["text"] == ""


async def test_the_entity_graph_has_one_user_s_facts_that_hold_now(library):
    imre = Memory(library, "imre")
    await imre.say("I live in Brackwater.", "2021-03-03")
    await imre.say("I have moved to Ellingford.", "2022-06-09")
    await Memory(library, "orla").say("I live in Fenwold.")

    graph = await imre.call("GET", "/memory/graph")

    names = {entity["id"]: entity["name"] for entity in graph["entities"]}
    assert set(names.values()) == {"imre", "Brackwater", "Ellingford"}
    assert [(names[tie["source"]], names[tie["target"]]) for tie in graph["ties"]] == [("imre", "Ellingford")]
