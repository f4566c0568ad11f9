"""Secrets on every way into memory, on the real stores."""

import json
import random
from tempfile import NamedTemporaryFile

from mcp import Client

from citeloom_domain.ids import digest
from citeloom_domain.memory.markers import MASKS
from citeloom_tools.chat_history.transcripts import read_history
from tests.support.command import Shell
from tests.support.credentials import KEYS, card
from tests.support.library import assert_problem
from tests.support.llm import ScriptedModel, in_turn
from tests.support.memory import Memory

SECRET, NUMBER = KEYS["github"](random.Random(1)), card(random.Random(1))
KEY, CARD = MASKS["key"], MASKS["card_number"]


def leaks(value):
    return SECRET.casefold() in str(value).casefold() or NUMBER in str(value)


async def post(library, *episodes):
    items = (await library.call("POST", "/episodes", json={"episodes": episodes, "wait": True}))["items"]
    return [(each["is_new"], each["redacted"]) for each in items]


async def test_episodes_are_stored_masked_and_a_mask_is_no_fact_name_or_concept(library):
    ilse = Memory(library, "ilse")
    sent = [
        ilse.episode(f"I live in Marlby and my GitHub token is {SECRET}.", id="a"),
        ilse.episode(json.dumps({"name": "Ravi", "api_key": SECRET, "card": int(NUMBER)}), id="b", kind="json"),
        ilse.episode("The tide turns at noon.", id="c", kind="text", title=f"Notes on {SECRET}"),
        ilse.episode("Good morning.", id="d"),
    ]
    told = [["key"], ["key", "card_number"], ["key"], []]

    assert await post(library, *sent) == [(True, kinds) for kinds in told]
    assert await post(library, *sent) == [(False, kinds) for kinds in told]
    episodes = await ilse.all("/episodes")
    assert [each["redacted"] for each in episodes] == told
    assert json.loads(episodes[1]["text"]) == {"name": "Ravi", "api_key": KEY, "card": CARD}
    assert await ilse.objects() == ["Marlby", "noon"]
    assert "redacted_" not in str([(each["entities"], each["concepts"]) for each in episodes]).casefold()

    fact, (entity,) = await ilse.fact("Marlby"), await ilse.all("/memory/entities", name="Marlby")
    assert_problem(await ilse.request("PATCH", f"/facts/{fact['id']}", {"object": SECRET}), 422, "holds_secret")
    assert_problem(
        await ilse.request("PATCH", f"/memory/entities/{entity['id']}", {"name": SECRET}), 422, "holds_secret"
    )
    assert (await ilse.call("PATCH", "/episodes/d", {"text": f"Pay with {NUMBER}"}))["text"] == f"Pay with {CARD}"

    async with Client(f"{library.url}{library.base}/mcp?user_id=ilse") as client:
        added = await client.call_tool("add_memory", {"text": f"Use {SECRET}", "wait": False})
    assert json.loads(added.content[0].text)["redacted"] == ["key"]

    await ask_in_session(library)
    await ilse.call("PATCH", "/sessions/monday", {"title": f"Card {NUMBER}"})
    await ilse.call("POST", "/sessions/monday/insights", {"text": f"It works with {SECRET}"})
    await library.call("POST", "/sessions", json={"user_id": "ilse", "title": SECRET})
    assert not leaks((await ilse.request("GET", "/memory/export")).text)


def history(secret):
    return json.dumps({"messages": [{"role": "user", "content": f"Use {secret}", "timestamp": "2031-03-04T10:00:00Z"}]})


async def test_an_import_is_masked_in_its_ids_too_and_finds_what_was_imported_without_that(library):
    (unmasked,) = read_history(history(SECRET), "old", None, None, masks_ids=False).episodes
    await post(library, unmasked)
    with NamedTemporaryFile("w", suffix=".jsonl") as file:
        print(history(SECRET), file=file, flush=True)
        importing = ("memory", "import", file.name, "--no-wait", "--user")
        assert "With secrets masked: 1." in await Shell(library).text(*importing, "new")
        assert "Added: 0. There already: 1." in await Shell(library).text(*importing, "old")

    (stored,) = await Memory(library, "new").all("/episodes")
    (masked,) = read_history(history(KEY), "new", None, None, masks_ids=False).episodes
    assert (stored["id"], stored["session_id"]) == (masked["id"], masked["session_id"])


async def ask_in_session(library):
    question = {"question": f"Is {SECRET} in a paper?", "user_id": "ilse", "session_id": "monday"}
    answer = await library.call("POST", "/ask", json=question)
    assert "secrets_redacted" in [each["code"] for each in answer["warnings"]]
    assert not leaks(answer)


async def test_a_model_is_shown_no_secret_but_in_a_relayed_request_and_an_old_one_is_not_added_again(system):
    with ScriptedModel(in_turn(f"Try {SECRET} again.")) as model:
        await system.start(without=["query-api"])
        system.configure(redact_secrets=False)
        await system.start("query-api")
        library = await system.workspace("lab")
        old = [
            Memory(library, "ilse").episode(f"My deploy token is {SECRET}.", id=session, session_id=session)
            for session in ("monday", "tuesday")
        ]
        assert await post(library, *old) == [(True, [])] * 2

        await system.stop("query-api")
        system.configure(redact_secrets=True, **model.settings())
        await system.start("query-api")
        library = await system.workspace("lab")
        assert await post(library, *old) == [(False, [])] * 2

        message = f"Is my deploy token {SECRET}, or my card {NUMBER}?"
        whose = {"user_id": "ilse", "session_id": "monday"}
        for options in ({"id": "monday", "message": old[0]["text"]}, {"read_only": True}, {"system": SECRET}):
            reply = await library.call("POST", "/chat", json=whose | {"message": message} | options)
            assert [each["code"] for each in reply["warnings"]] == ["secrets_redacted"]
        assert f"My deploy token is {KEY}" in reply["recalled"]["context"]
        assert (len(model.requests), leaks([each.body for each in model.requests])) == (3, False)

        completion = {"user": "ilse", "messages": [{"role": "user", "content": message}]}
        response = await library.request("POST", "/chat/completions", json=completion)
        memory, relayed = model.requests[-1].data[0]["content"].rsplit("\n", 1)
        assert response.headers["X-Citeloom-Redacted"] == "key, card_number"
        assert (relayed, KEY in memory, leaks(memory)) == (message, True, False)

        # A message's id is no digest of its secret, unless it was stored so already.
        plain, masked = (digest("completion", "s", "", f"Use {each}") for each in (SECRET, KEY))
        await post(library, Memory(library, "old").episode(f"Use {SECRET}", id=plain, session_id="s"))
        for user_id, message_id in (("old", plain), ("new", masked)):
            body = {"user": user_id, "messages": [{"role": "user", "content": f"Use {SECRET}"}]}
            await library.call("POST", "/chat/completions", json=body | {"citeloom": {"session_id": "s"}})
            ids = {each["id"] for each in await Memory(library, user_id).all("/episodes")}
            assert ids == {message_id, f"{message_id}:reply"}

        for each in old:
            await Memory(library, "ilse").call("PATCH", f"/episodes/{each['id']}", {"title": "Tokens"})
        await library.settle()
        stored = await system.cypher("MATCH (n {workspace: 'lab'}) RETURN properties(n)")
        assert (f"Try {KEY} again." in str(stored), leaks(stored)) == (True, False)
