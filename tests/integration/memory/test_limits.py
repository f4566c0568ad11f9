"""A source that passes a limit says so, and one at the limit can still be linked and erased."""

import json
from tempfile import NamedTemporaryFile

import pytest

from citeloom_common.graph.store import Query
from citeloom_common.records.erasure import QUERIES as ERASING
from citeloom_domain import limits
from citeloom_linker.memory import mentions
from tests.support.command import Shell
from tests.support.llm import Refusal, ScriptedModel
from tests.support.memory import Memory
from tests.support.research import reprocess

FULL_EPISODE = Query(
    "test",
    """CREATE (e:Item {workspace: $workspace, id: 'e'}) WITH e UNWIND range(1, $facts) AS n
    CREATE (e)-[:ASSERTS]->(:Item {workspace: $workspace, id: 'a' + n, derived_keys: ['slot:' + n]}),
           (e)<-[:DRAWS_ON]-(:Item {workspace: $workspace, id: 'v' + n})""",
)


def codes(source):
    return source["status"], [each["code"] for each in source["warnings"]]


async def test_each_episode_of_a_batch_has_its_own_warnings(library):
    memory, shell = Memory(library, "ilse"), Shell(library)
    episodes = [
        memory.episode('{"a":' * 150 + '"deep"' + "}" * 150, kind="json", id="deep"),
        memory.episode("I live in Marlby.", id="plain"),
        memory.episode(json.dumps({"essay": "x" * 2001}), kind="json", role="assistant"),
        memory.episode("x" * 10_001),
    ]
    expected = [("partial", ["json_too_deep"]), ("done", []), ("done", []), ("done", ["goals_limited"])]
    receipts = (await library.call("POST", "/episodes", json={"episodes": episodes, "wait": True}))["items"]
    await library.settle()
    stored = await memory.all("/episodes")
    assert list(map(codes, receipts)) == list(map(codes, stored)) == expected
    assert (stored[0]["skipped"]["code"], stored[0]["error"]["code"]) == ("past_limit", "json_too_deep")
    assert "JSON is read to 100 levels" in await shell.text("memory", "episode", "deep", "-u", "ilse")
    with NamedTemporaryFile("w", suffix=".jsonl") as history:
        print(
            json.dumps({"role": "user", "text": "y" * 10_002, "occurred_at": "2024-01-01T10:00Z"}),
            file=history,
            flush=True,
        )
        assert "read only for facts: 2." in await shell.text("memory", "import", history.name)

    assert codes(await memory.call("PATCH", "/episodes/deep", {"title": "Order"})) == expected[0]
    assert codes(await memory.call("PATCH", "/episodes/deep", {"text": '{"a": 1}'})) == ("done", [])


async def test_a_documents_warnings_follow_each_reading_and_its_facts_are_linked_in_parts(library):
    towns = ("Marlby", "Fenwold", "Oskby", "Brackwater")
    people = ("Tavi Marsh", "Orla Quennell", "Noor Withy", "Dario Pell")
    text = "\n\n".join(f"## {town}\n\n{who} lives in {town}." for who, town in zip(people, towns, strict=True))
    with pytest.MonkeyPatch.context() as patched:
        patched.setattr(mentions, "ASSERTIONS_PER_TRANSACTION", 1)
        patched.setattr(limits.DOCUMENT_PASSAGES, "most", 3)
        patched.setattr(limits.DOCUMENT_FACTS, "most", 2)
        document = await library.add(text, "people.md")
    assert codes(document) == ("partial", ["passages_limited", "facts_limited"])
    assert sorted(fact["object"] for fact in await library.all("/facts")) == sorted(towns[:2])
    assert "at most 2 facts. Later ones left out: 1." in await Shell(library).text("documents", "show", document["id"])

    await reprocess(library, document)
    assert (codes(await library.document(document["id"])), len(await library.all("/facts"))) == (("done", []), 4)


async def test_an_episode_with_the_most_facts_is_erased_in_one_transaction(system):
    graph = system.stores.graph.within("lab")
    await graph.rows(FULL_EPISODE, facts=limits.EPISODE_FACTS.most)
    (erased,) = await graph.rows(ERASING["erase_episode"], id="e")
    assert len(erased["keys"]) == limits.EPISODE_FACTS.most
    assert await system.cypher("MATCH (n:Item {workspace: 'lab'}) RETURN n.id") == []


async def test_a_model_reads_the_end_of_a_long_message_and_a_relayed_one_that_is_cut_says_so(system):
    sentence = "The bees of Fenwold are in my care."

    def answer(name, data):
        if name != "facts":
            return "Hello." if name == "chat" else {"answers": []}
        if len(data["text"]) > 3000:
            return Refusal(400, "This model's maximum context length is 1024 tokens.")
        fact = {"subject": "I", "predicate": "keeps", "object": "bees", "category": "personal", "has_ended": False}
        return {"facts": [fact | {"quote": sentence}] * (sentence in data["text"])}

    with ScriptedModel(answer) as model:
        system.configure(**model.settings())
        await system.start()
        memory = Memory(await system.workspace("lab"), "ilse")
        await memory.say(f"I live in Marlby.{' ' * 9000}{sentence}")
        assert (await memory.objects(origin="model"), len(model.answered("facts"))) == (["bees"], 2)
        narrow = Memory(memory.library, "edda")
        await narrow.say(f"I live in Marlby. {'A' * 3500}. {sentence}")
        assert await narrow.objects(origin="model") == ["bees"]

        message = {"role": "user", "content": "Hello." + " " * limits.EPISODE_CHARACTERS.most + "Bye."}
        await memory.library.call("POST", "/chat/completions", json={"user": "orla", "messages": [message]})
        cut = (await Memory(memory.library, "orla").all("/episodes"))[0]["warnings"][0]
        assert (cut["code"], cut["message"].endswith("not stored: 10.")) == ("text_cut", True)
