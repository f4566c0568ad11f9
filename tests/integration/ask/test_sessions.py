import asyncio
import json

from citeloom import Client
from tests.support.asking import ask
from tests.support.library import assert_problem
from tests.support.research import FENBENCH, MARROWGATE, QUILLNET, add_all, edit

ILSE = {"session_id": "thesis ü", "user_id": "ilse"}


async def test_a_session_keeps_questions_insights_and_a_reading_list(system, library):
    _, quillnet = await add_all(library, FENBENCH, QUILLNET)
    client = Client(system.url, workspace=library.name)
    session = client.session(**ILSE)

    async def listed(method):
        return await asyncio.to_thread(lambda: list(method()))

    first = await asyncio.to_thread(session.ask, "Is Quillnet really state of the art?")
    assert "Nkechi Aldermoor" in (await ask(library, "Who wrote it?", **ILSE))["answer"]
    assert "Ilse Varnhagen" in (await ask(library, "And the FenBench paper?", **ILSE))["answer"]
    assert (await listed(session.questions))[0]["answer"] == first

    await ask(library, "What does Quillnet score?", **ILSE)
    assert (await ask(library, "Is ReedRank better than it?", **ILSE))["verdict"] is False
    assert "Quillnet is ahead of ReedRank" in (await ask(library, "And F1?", **ILSE))["answer"]

    kept = await asyncio.to_thread(session.save_insight, question_id=first["question_id"], facts=[2])
    note = await asyncio.to_thread(session.save_insight, "ReedRank's `tables` need a second look: ZX-4417")
    assert [each["name"] for each in note["about"]] == ["ReedRank"]
    assert [fact["text"] for fact in kept["facts"]] == [first["facts"][1]["text"]]
    peat = next(each for each in await library.all("/papers", in_library=False) if "Peat" in each["title"])
    for paper_id in (quillnet["paper_id"], peat["id"]):
        await asyncio.to_thread(session.put_on_reading_list, paper_id, note="Before March")
    await asyncio.to_thread(session.put_on_reading_list, peat["id"], read=True)
    assert [(each["note"], each["read"], each["in_library"]) for each in await listed(session.reading_list)] == [
        ("Before March", False, True),
        ("Before March", True, False),
    ]

    saved = (await ask(library, "What did I save about Quillnet?", user_id="ilse"))["answer"]
    assert ("61.2" in saved, "reading list" in saved, "ZX-4417" in saved) == (True, True, False)
    assert "Peat Drainage" in (await ask(library, "What do I have left to read?", user_id="ilse"))["answer"]
    for stranger in ({"user_id": "ilse0"}, {"user_id": "osric", "session_id": ILSE["session_id"]}, {}):
        assert (await ask(library, "What have I saved?", **stranger))["facts"] == []
    assert_problem(await library.request("GET", f"/sessions/{ILSE['session_id']}"), 404, "session_not_found")

    entities = await library.entities()
    await edit(library, "merge", ids=[entities["Quillnet"]["id"], entities["ReedRank"]["id"]])
    assert [each["name"] for each in (await listed(session.insights))[1]["about"]] == ["Quillnet"]
    assert "ZX-4417" in (await ask(library, "What did I save about Quillnet?", **ILSE))["answer"]
    await asyncio.to_thread(session.delete_insight, note["id"])
    assert "ZX-4417" not in json.dumps(await system.cypher("MATCH (n) RETURN properties(n)"), default=str)

    assert "Nothing has been added" in (await ask(library, "What is new since?", **ILSE))["answer"]
    await library.add("The eels are late this year.", "eels.txt")
    await add_all(library, MARROWGATE)
    news = (await ask(library, "What is new since last time?", **ILSE))["answer"].splitlines()
    assert [line.split()[0] for line in news[:3]] == ["2", "“Marrowgate:", "“eels.txt”"]
    assert "Quillnet" in [each["name"] for each in (await listed(session.news))[0]["concerns"]]

    await asyncio.to_thread(session.delete)
    assert await library.all("/sessions", user_id="ilse") == []
    left = await system.cypher("MATCH (n:Question|Insight|Reading) RETURN n.text AS text")
    assert left == [{"text": "What have I saved?"}]
    client.close()


async def test_deleting_a_paper_reaches_the_answers_and_insights_that_quote_it(system, library):
    _, marrowgate = await add_all(library, QUILLNET, MARROWGATE)
    await ask(library, "Who wrote Quillnet?", session_id="s")
    answer = await ask(library, "What is the best score on FenBench?", session_id="s")
    await ask(library, "Is Marowgate the best?", session_id="s")
    body = {"text": "Check the winner.", "question_id": answer["question_id"]}
    await library.call("POST", "/sessions/s/insights", json=body)
    await library.call("PUT", f"/sessions/s/reading-list/{marrowgate['paper_id']}")
    await ask(library, "What have I saved?", session_id="s")

    async def shown():
        return [await library.all(f"/sessions/s/{part}") for part in ("questions", "insights", "reading-list", "news")]

    too_early = await library.request("GET", "/sessions/s/news?since=0001-01-01T00:00:00%2B05:00")
    assert_problem(too_early, 422, "invalid_request")

    await system.stop("linker")
    await library.delete(marrowgate["id"])
    questions, (insight,), (entry,), _ = while_pending = await shown()
    assert [each["answer"] is not None for each in questions] == [True, False, False, False]
    assert (insight["text"], insight["facts"], insight["facts_erased"]) == ("Check the winner.", [], True)
    assert entry["title"] is None
    assert "Marrowgate" not in json.dumps(while_pending)
    assert_problem(await library.request("POST", "/sessions/s/insights", json=body), 409, "answer_erased")

    await system.start("linker")
    await library.settle()
    assert await shown() == while_pending
    assert "Marrowgate" not in json.dumps(await system.cypher("MATCH (n) RETURN properties(n)"), default=str)
