"""A message is stored once, wherever its request fails and however it is sent again."""

from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import pytest

from citeloom import ApiError, AsyncClient
from citeloom_common.errors import Unanswered
from citeloom_query_api.answering.chat import pipeline, resends
from citeloom_query_api.answering.chat.turns import TurnRepository
from citeloom_query_api.library.documents.intake import Intake
from citeloom_query_api.memory import episodes, unit_of_work
from citeloom_query_api.memory.unit_of_work import UnitOfWork
from tests.integration.interfaces.test_mcp import call, over_http, refusal
from tests.support.library import assert_problem
from tests.support.llm import Pieces, ScriptedModel, in_turn
from tests.support.memory import Memory

NOTE = {"filename": "herons.txt", "text": "Herons nest at Fenwold."}


@contextmanager
def timing_out(owner, name, *, on_call=1):
    """One call does its work, and then Neo4j's answer is lost."""
    real, calls = getattr(owner, name), []

    async def timed_out(*arguments, **options):
        calls.append(result := await real(*arguments, **options))
        if len(calls) == on_call:
            raise Unanswered("Neo4j did not finish a transaction in time.")
        return result

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(owner, name, timed_out)
        yield
    assert len(calls) >= on_call


async def said(library, user_id):
    return [each["text"] for each in await Memory(library, user_id).all("/episodes")]


async def test_a_chat_message_that_is_sent_again_is_stored_once(system, monkeypatch):
    now = datetime(2030, 3, 1, 23, 59, 59, tzinfo=UTC)
    with ScriptedModel(in_turn("Noted.")) as model:
        await system.start("vectors", "parser")
        system.configure(**model.settings())
        await system.start_api(lambda: now)
        library = await system.workspace("lab")

        def send(user_id, message="I fish.", **fields):
            body = {"user_id": user_id, "message": message, "token_budget": 0, **fields}
            return library.request("POST", "/chat", json=body)

        failures = {
            "commit": (TurnRepository, "save_message", {"session_id": "s"}),
            "recall": (pipeline, "retrieve_context", {"session_id": "s"}),
            "attachment": (Intake, "accept", {"session_id": "s", "attachments": [NOTE]}),
            "no session": (pipeline, "retrieve_context", {}),
        }
        for user_id, (owner, name, fields) in failures.items():
            with timing_out(owner, name):
                failed = await send(user_id, **fields)
            assert_problem(failed, 503, "store_unavailable")
            reply = (await send(user_id, **fields)).json()
            assert await said(library, user_id) == ["I fish.", "Noted."], user_id
            assert (reply["message_id"] in failed.json()["detail"]) == (user_id != "commit")
        assert len(await library.all("/documents")) == 1

        with timing_out(pipeline, "retrieve_context"):
            await send("private", read_only=True)
        session_id = (await send("private", read_only=True)).json()["session_id"]
        assert len((await library.get("/chat/buffer", user_id="private", session_id=session_id))["items"]) == 2
        assert await system.cypher("MATCH (t:ChatTurn {workspace: 'lab'}) RETURN count(t) AS n") == [{"n": 2}]

        # The same words are a new message once they are answered, after other words, under an id, or much later.
        for message, fields in (("I fish.", {}), ("I row.", {}), ("I fish.", {}), ("I fish.", {"id": "own"})):
            with timing_out(pipeline, "retrieve_context"):
                await send("recall", message, session_id="s", **fields)
        with monkeypatch.context() as patch:
            patch.setattr(resends, "RESEND_WINDOW", timedelta(0))
            await send("recall", session_id="s")
        assert (await said(library, "recall"))[2:] == ["I fish.", "I row.", "I fish.", "I fish.", "I fish.", "Noted."]

        # So are they with other files or another history.
        others = [{"attachments": [NOTE | {"text": text}]} for text in ("Eels.", "Pike.")]
        others += [{"history": [{"role": "user", "text": text}]} for text in ("Eels.", "Pike.")]
        for user_id, session in (("files", {"session_id": "s"}), ("files and no session", {})):
            for fields in (*others, others[-1], {}):
                with timing_out(TurnRepository, "save_message"):
                    await send(user_id, **session, **fields)
            assert await said(library, user_id) == ["I fish."] * 5

        model.answer = in_turn(Pieces(["Half a"], None), "Noted.")
        async with AsyncClient(system.url, workspace="lab") as client:
            with pytest.raises(ApiError, match="The message is stored"):
                _ = [event async for event in client.chat_stream("client", "s", "I fish.", token_budget=0)]
            # The client repeats this call by itself, after the reply was stored.
            with timing_out(pipeline.Chat, "answer"):
                assert (await client.chat("client", "s", "I fish.", token_budget=0))["is_repeat"]
        assert await said(library, "client") == ["I fish.", "Noted."]

        body = {"user": "openai", "messages": [{"role": "user", "content": "I fish."}], "citeloom": {"token_budget": 0}}
        with timing_out(TurnRepository, "save_message"):
            assert (await library.request("POST", "/chat/completions", json=body)).status_code == 503
        now += timedelta(seconds=2)
        await library.call("POST", "/chat/completions", json=body)
        assert await said(library, "openai") == ["I fish.", "Noted."]


async def test_an_episode_that_was_stored_is_not_reported_as_failed_or_stored_again(library):
    # The first read is for an erasure of the user, and the second follows the commit.
    with timing_out(unit_of_work, "read_jobs", on_call=2):
        receipts = await library.call("POST", "/episodes", json={"episodes": [{"user_id": "ilse", "text": "I row."}]})
    assert receipts["items"][0]["status"] == "queued"

    async with over_http(library) as client:
        with timing_out(episodes, "read_episode"):
            added = await call(client, "add_memory", text="I sail.")
        assert added["warnings"][0]["code"] == "store_unavailable"
        with timing_out(UnitOfWork, "run"):
            error = await refusal(client, "add_memory", text="I fish.")
        assert (await call(client, "add_memory", text="I fish.", wait=False))["id"] in error

    assert await said(library, "ilse") == ["I row.", "I sail.", "I fish."]
