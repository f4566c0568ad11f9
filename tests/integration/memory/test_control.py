"""The user is in charge of what is kept."""

import asyncio
import json

import pytest

from citeloom import Client
from citeloom_common.vectors.store import MEMORY_PARTS
from citeloom_domain.memory.keys import user_key
from tests.support.library import assert_problem
from tests.support.memory import Memory
from tests.support.research import QUILLNET, add_all
from tests.support.waiting import until


async def everything(system):
    return json.dumps(await system.cypher("MATCH (n) RETURN properties(n), [(n)-[r]->() | properties(r)]"), default=str)


async def vectors_of(system, library, user_id, parts=MEMORY_PARTS):
    vectors = system.stores.workspace(library.name).vectors
    return sum([await vectors.of_user(user_key(user_id), part).count() for part in parts])


async def test_facts_entities_and_episodes_can_be_changed_and_erased(system, library):
    memory = Memory(library, "ilse")
    await memory.say("I live in Brackwater.", "2025-03-03", id="chat/1")
    await memory.say("I have moved to Elingford. Orla keeps her spare key in locker ZX-4417.", "2025-06-09", id="2")
    await memory.say("Orla speaks Welsh. I speak Hungarian.", "2025-07-01", id="3")

    home = await memory.fact("Elingford")
    change = {"object": "Ellingford", "valid_at": "2025-05-01T00:00:00+02:00", "pinned": True}
    edited = await memory.call("PATCH", f"/facts/{home['id']}", change)
    assert (edited["id"], edited["is_edited"], len(edited["versions"])) == (home["id"], True, 2)
    assert edited["text"] == home["text"].replace("Elingford", "Ellingford")
    assert (await memory.fact("Brackwater"))["invalid_at"] == "2025-04-30T22:00:00Z"
    assert await memory.objects(pinned=True) == ["Ellingford"]
    backwards = await memory.request("PATCH", f"/facts/{home['id']}", {"invalid_at": "2020-01-01T00:00:00Z"})
    assert_problem(backwards, 422, "invalid_request")
    for method in ("GET", "DELETE"):
        assert_problem(await Memory(library, "osric").request(method, f"/facts/{home['id']}"), 404, "fact_not_found")

    assert (await memory.request("DELETE", "/episodes/2")).status_code == 204
    assert await memory.objects(all_times=True) == ["Brackwater", "Hungarian", "Welsh"]
    assert (await memory.fact("Brackwater"))["invalid_at"] is None
    assert not [word for word in ("ZX-4417", "lingford") if word in await everything(system)]
    assert await vectors_of(system, library, "ilse", ["episodes"]) == 2

    await memory.call("DELETE", f"/facts/{(await memory.fact('Hungarian'))['id']}")
    (orla,) = await memory.all("/memory/entities", name="orla")
    renamed = await memory.call("PATCH", f"/memory/entities/{orla['id']}", {"name": "Orla Venn", "pinned": True})
    assert (renamed["name"], renamed["aliases"], renamed["pinned"]) == ("Orla Venn", ["Orla"], True)
    assert await memory.objects(entity_id=orla["id"]) == ["Welsh"]
    await memory.call("DELETE", f"/memory/entities/{orla['id']}")
    assert (await memory.objects(all_times=True), await memory.all("/memory/entities", name="Orla")) == (
        ["Brackwater"],
        [],
    )

    with Client(system.url, workspace=library.name) as client:
        changed = await asyncio.to_thread(client.change_episode, "ilse", "chat/1", text="I live in Oskby.", pinned=True)
        assert [fact["id"] for fact in await asyncio.to_thread(lambda: list(client.facts("ilse")))] == changed[
            "fact_ids"
        ]
    assert await memory.objects() == ["Oskby"]
    assert [each["id"] for each in await memory.all("/episodes", pinned=True)] == ["chat/1"]
    assert "Brackwater" not in await everything(system)
    # Both sentences of the third episode are withheld.
    assert await vectors_of(system, library, "ilse", ["episodes"]) == 1


@pytest.mark.swept
async def test_a_write_is_kept_once_through_an_outage_and_refused_whole_if_it_is_wrong(system, library):
    memory = Memory(library, "ilse")

    async def post(*episodes, **headers):
        return await library.request("POST", "/episodes", headers, json={"episodes": episodes})

    await system.stop("extractor")
    bicycle, key = memory.episode("My bicycle is a green Tarnwell"), {"Idempotency-Key": "k1"}
    (first,), (again,) = [(await post(bicycle, **key)).json()["items"] for _ in range(2)]
    assert (again["id"], first["is_new"], again["is_new"]) == (first["id"], True, False)
    await memory.call("PATCH", f"/episodes/{first['id']}", {"pinned": True})
    assert (await library.get("/status"))["pending"] > 0
    await system.purge_queue()
    await system.start("extractor")
    await library.settle()
    assert (await memory.fact("Tarnwell"))["episode_ids"] == [first["id"]]

    fresh = memory.episode("I speak Welsh.")
    assert_problem(await post(fresh, memory.episode("Other words.", id=first["id"])), 409, "episode_exists")
    for wrong in ({"kind": "json"}, {"text": " "}, {"user_id": ""}, {"sesion_id": "s"}, {"text": "x" * 100_001}):
        assert_problem(await post(fresh, fresh | wrong), 422, "invalid_request")
    assert_problem(await post(*[fresh] * 1001), 422, "invalid_request")
    assert len(await memory.all("/episodes")) == 1


async def test_one_user_is_exported_or_erased_and_no_other(system, library):
    one, ten = Memory(library, "u1"), Memory(library, "u10")
    await one.send(*(one.episode(f"I own locker ZX-{number}.") for number in range(250)))
    await ten.send(*(ten.episode(f"I own locker QV-{number}. I use Quillnet.") for number in range(5)))
    await library.call("POST", "/ask", json={"question": "Where is ZX-9?", "session_id": "s", "user_id": "u1"})
    await add_all(library, QUILLNET)
    report = await library.add("In Q2, search ads had an ROI of 24%.", "report.txt")

    (shared,) = await library.all("/facts", all_times=True)
    assert (shared["origin"], shared["document_ids"], "24%" in shared["object"]) == ("document", [report["id"]], True)
    assert shared in await ten.facts(all_times=True)
    (quillnet,) = await ten.all("/memory/entities", name="Quillnet")
    assert quillnet["library_ids"] == [(await library.entities())["Quillnet"]["id"]]
    public = [
        await library.graph(),
        await library.search("locker"),
        await ten.facts(),
        await ten.all("/memory/entities"),
    ]
    assert "ZX-" not in json.dumps(public)

    lines = [json.loads(line) for line in (await one.request("GET", "/memory/export")).text.splitlines()]
    kinds = [line["type"] for line in lines]
    assert [kinds.count(kind) for kind in ("episode", "fact", "session", "question", "end")] == [250, 250, 1, 1, 1]
    assert "QV-" not in json.dumps(lines)

    for parameters in ({}, {"user_id": ""}, {"userid": "u1"}, {"user_id": "u1", "sesion_id": "s"}):
        assert_problem(await library.request("DELETE", "/memory", params=parameters), 422, "invalid_request")
    assert [each["user_id"] for each in await library.all("/memory/users")].count("u1") == 1
    await one.call("DELETE", "/memory")
    await library.delete(report["id"])
    await library.settle()
    left = await everything(system)
    assert ("ZX-" in left, user_key("u1") in left, "ROI" in left) == (False, False, False)
    assert (await vectors_of(system, library, "u1"), len(await ten.all("/episodes"))) == (0, 5)
    assert await vectors_of(system, library, "u10", ["episodes"]) == 5

    await one.say("I live in Oskby.")
    assert await one.objects() == ["Oskby"]
    await library.call("DELETE")

    async def is_erased():
        return await vectors_of(system, library, "u10") == 0

    await until(is_erased)
