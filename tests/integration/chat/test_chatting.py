"""Chat on the real stores, with a scripted model."""

import asyncio
import itertools
import json
import re
import time
from base64 import b64encode

import pytest

from citeloom import ApiError, Client
from citeloom_common.records.api_keys import create_key
from citeloom_query_api.memory import unit_of_work
from tests.support.command import Shell
from tests.support.library import assert_problem
from tests.support.llm import Pieces, Refusal, ScriptedModel, in_turn
from tests.support.memory import Memory
from tests.support.papers import QUILLNET
from tests.support.waiting import LIMIT_SECONDS, until

PAPER = {"filename": "quillnet.pdf", "content": b64encode(QUILLNET).decode()}
TOO_LONG = Refusal(400, "This model's maximum context length is 300 tokens.")


def citing(*words):
    """A model that cites the recalled item that has each word."""

    def answer(name, messages):
        items = re.findall(r"(?ms)^\[(\d+)\] (.*?)(?=^\[\d+\] |</memory>)", messages[-1]["content"])
        return " ".join(f"About {word} [{next(n for n, text in items if word in text)}]." for word in words)

    return answer


class Talk(Memory):
    """One user's chats. `script` answers them, and `condenser` condenses."""

    def __init__(self, library, model):
        super().__init__(library, "ilse")
        self.model, self.script, self.condenser = model, in_turn("Noted."), None
        model.answer = lambda name, data: {"chat": self.script, "condensing": self.condenser}[name](name, data)

    def body(self, session, message, **options):
        return {"json": {"user_id": self.user_id, "session_id": session, "message": message, **options}}

    async def chat(self, session, message, **options):
        return await self.library.call("POST", "/chat", **self.body(session, message, **options))

    async def refused(self, status, code, session, message, **options):
        assert_problem(
            await self.library.request("POST", "/chat", **self.body(session, message, **options)), status, code
        )

    async def buffer(self, session):
        return [
            turn["text"] for turn in (await self.request("GET", "/chat/buffer", session_id=session)).json()["items"]
        ]

    def prompts(self):
        return [[each["content"] for each in request.data] for request in self.model.requests if request.name == "chat"]


@pytest.fixture
async def talk(system, monkeypatch):
    monkeypatch.setattr(unit_of_work, "ERASURE_WAIT_SECONDS", LIMIT_SECONDS / 2)
    with ScriptedModel() as model:
        # Only the API has the model, so that the pipeline asks it nothing.
        await system.start(without=["query-api"])
        system.configure(chat_buffer_turns=4, **model.settings())
        await system.start("query-api")
        yield Talk(await system.workspace("lab"), model)


async def everything(system):
    return str(await system.cypher("MATCH (n {workspace: 'lab'}) RETURN properties(n)"))


async def test_a_chat_spans_sessions_cites_a_paper_outlives_a_restart_and_is_erased(system, talk):
    talk.script = in_turn("<think>Verrow?</think>Noted.")
    await talk.chat("monday", "I live in Brackwater.", id="home")
    talk.script = citing("bittern")
    attached = await talk.chat("monday", "Sum this up.", attachments=[PAPER, {"filename": "a.pdf", "text": "No PDF."}])
    (citation,) = attached["citations"]
    assert (citation["document_id"], citation["page"]) == (attached["attachments"][0]["id"], 1)
    assert ("bittern nests" in citation["quote"], citation["title"]) == (True, "Quillnet Reads Field Notebooks")
    assert [each["code"] for each in attached["warnings"]] == ["attachment_failed"]
    await talk.library.settle()
    assert await talk.objects(origin="user") == ["Brackwater"]

    await system.stop("query-api")
    await system.start("query-api")
    talk.script, question = citing("Brackwater", "FenBench"), "Where do I live, and what does Quillnet reach?"
    first, again = [await talk.chat("tuesday", question, id="both") for _ in range(2)]
    home, paper = first["citations"]
    assert (home["episode_ids"], paper["document_id"], first["recalled"]["turns"]) == (
        ["home"],
        citation["document_id"],
        0,
    )
    assert (again["is_repeat"], again["reply"], len(talk.prompts())) == (True, first["reply"], 3)
    assert again["citations"] == [each | {"quote": None, "title": None} for each in first["citations"]]
    assert await talk.buffer("tuesday") == [question, "About Brackwater. About FenBench."]
    await talk.refused(409, "episode_exists", "tuesday", "Something else.", id="both")

    talk.script = in_turn(TOO_LONG, "Less will do [99].")
    shrunk = await talk.chat("monday", "What else is said of Quillnet?", system="Be curt.")
    refused, accepted = talk.prompts()[-2:]
    assert refused[1:5] == ["I live in Brackwater.", "Noted.", "Sum this up.", "About bittern."]
    assert (refused[0].startswith("Be curt."), "Sum this up" in refused[-1]) == (True, False)
    assert len("".join(accepted)) < len("".join(refused))
    assert [each["code"] for each in shrunk["warnings"]] == ["window_shrunk", "unknown_citation"]

    talk.script = in_turn("Quite so.")
    talk.condenser = in_turn(Refusal(401, "No such key."), {"text": "Her home is Brackwater [1]."})
    plain, condensed = [await talk.chat(day, "Where do I live?", condense=True) for day in ("thursday", "friday")]
    assert [each["code"] for each in plain["warnings"] + condensed["warnings"]] == ["not_condensed"]
    assert talk.prompts()[-1][1] == "<memory>\nHer home is Brackwater [1].\n</memory>\n\nWhere do I live?"

    await talk.library.settle()
    usage = await talk.library.get("/usage")
    assert {name: usage[name] for name in talk.model.usage()} == talk.model.usage()
    stored = await everything(system)
    assert ("Her home" in stored, "Verrow" in stored, "<memory>" in stored) == (True, False, False)
    await talk.call("DELETE", "/episodes/home")
    await talk.library.settle()
    assert "Brackwater" not in await everything(system)
    assert await talk.buffer("tuesday") == [question]


async def test_nothing_is_lost_to_a_fault_and_a_read_only_chat_is_never_remembered(system, talk):
    await talk.refused(413, "message_too_long", "s", "peat " * 9000)
    await talk.refused(422, "ingestion_off", "s", "Read this.", attachments=[PAPER], ingest=False)
    assert await talk.library.all("/memory/users") == await talk.library.all("/documents") == []
    talk.script = in_turn(Refusal(401, "No such key."), Pieces(["Half a"], None), "A whole\u2028reply.")
    for code, kept in (("model_refused", []), ("model_unavailable", ["Half a"])):
        await talk.refused(502, code, "s", "I work at Halloran Mills.", id="work")
        assert await talk.buffer("s") == ["I work at Halloran Mills.", *kept]

    def stream(message, most=None, **options):
        with Client(system.url, workspace="lab") as client:
            return list(itertools.islice(client.chat_stream("ilse", "s", message, **options), most))

    talk.script = in_turn(
        Pieces(["A whole\u2028", "reply."]), Pieces(itertools.repeat(lambda: time.sleep(0.02) or "on "))
    )
    events = await asyncio.to_thread(stream, "I work at Halloran Mills.", id="work")
    assert [name for name, _ in events] == ["recalled", "delta", "delta", "done"]
    assert (len(talk.prompts()[-1]), await talk.buffer("s")) == (
        2,
        ["I work at Halloran Mills.", "A whole\u2028reply."],
    )
    await asyncio.to_thread(stream, "Go on.", 3)

    async def is_kept():
        return (await talk.buffer("s"))[-1].startswith("on on")

    await until(is_kept)
    await until(lambda: talk.model.hang_ups)
    assert (await talk.library.get("/usage"))["calls"] == 3
    await talk.library.call("PUT", "/usage/cap", json={"token_cap": 1})
    with pytest.raises(ApiError, match="token cap"):
        await asyncio.to_thread(stream, "And on.")
    await talk.library.call("PUT", "/usage/cap", json={"token_cap": None})

    talk.script = in_turn("Noted.")
    for text in ("I live in Marlby.", "I own a Tarnwell.", "I keep bees.", "I play the oboe."):
        assert (await talk.chat("private", text, read_only=True, token_budget=0))["kept"] == "buffer"
    assert talk.prompts()[-1][1:] == ["I own a Tarnwell.", "Noted.", "I keep bees.", "Noted.", "I play the oboe."]
    await talk.library.settle()
    recalled = await talk.library.call("POST", "/recall", json={"user_id": "ilse", "query": "Do I play the oboe?"})
    assert "oboe" not in json.dumps(
        [recalled, await talk.facts(), await talk.all("/episodes"), await talk.library.graph()]
    )
    exported = (await talk.request("GET", "/memory/export")).text
    assert ("oboe" in exported, "Marlby" in await everything(system)) == (True, False)

    writer = talk.library
    talk.library = writer.with_key((await create_key(system.stores.graph, "lab", "read", "", all_users=True))[1])
    history = [{"role": "user", "text": "Call me Wren."}, {"role": "assistant", "text": "I will."}]
    talk.script, talk.condenser = citing("Halloran"), in_turn({"text": "\n[1] Wren works at Halloran Mills."})
    reply = await talk.chat("s", "Where do I work?", read_only=True, history=history, condense=True)
    assert (reply["kept"], reply["reply_id"], talk.prompts()[-1][1]) == ("nowhere", None, "Call me Wren.")
    assert ("Wren" in await everything(system), "Where do I work" in await everything(system)) == (False, False)

    talk.library = writer
    await talk.chat("other", "Where do I work?", read_only=True)
    assert len(await talk.buffer("other")) == 2
    await talk.call("DELETE", "/episodes/work")
    assert await talk.buffer("other") == ["Where do I work?"]
    await talk.request("DELETE", "/chat/buffer", session_id="other")
    assert (await talk.buffer("other"), len(await talk.buffer("private"))) == ([], 4)

    def erasing():
        with Client(system.url, workspace="lab") as client:
            client.erase_user("ilse")
        return "Too late for the oboe."

    talk.script = in_turn(Pieces([erasing]))
    assert (await talk.chat("s", "Farewell."))["reply_id"] is None
    await talk.library.settle()
    assert not re.search("oboe|Farewell|ilse", await everything(system))


@pytest.mark.shared
async def test_with_no_model_the_command_shows_what_was_recalled_and_stores_no_reply(system, library):
    memory = Memory(library, "me")
    await memory.say("I live in Brackwater.")

    shown = await Shell(library).text("chat", "-s", "s", typed="Where do I live?\n\nAnd since when?\n")
    assert (shown.count("CITELOOM_LLM_URL"), "Brackwater" in shown) == (2, True)
    stored = [(each["role"], each["text"]) for each in await memory.all("/episodes", session_id="s")]
    assert stored == [("user", "Where do I live?"), ("user", "And since when?")]
    assert re.match(
        r"(?s)<memory>.*Brackwater.*</memory>\n\[1\] ", await Shell(library).text("recall", "--why", "my home")
    )
