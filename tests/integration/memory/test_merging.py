"""Names that are one thing. Each scenario has a user of its own, so that they share one running system."""

import asyncio
import json

from citeloom import Client
from citeloom_domain.memory.keys import user_key
from tests.support.library import assert_problem
from tests.support.llm import ScriptedModel
from tests.support.memory import Memory


def answer(name, data):
    if name != "sameness":
        return {"facts": []}
    return {"answers": [{"number": each["number"], "answer": "same"} for each in data["questions"]]}


async def entity(memory, name):
    (found,) = await memory.all("/memory/entities", name=name)
    return found


async def names(memory, name):
    found = await entity(memory, name)
    return [found["name"], *found["aliases"]]


async def one_employer_has_two_names_until_the_user_says_otherwise(memory, system):
    await memory.say("I work at Pellam.", "2025-01-01")
    await memory.say("I work at Pellam Foods.", "2025-06-01")
    (job,) = await memory.facts(all_times=True)
    assert (job["invalid_at"], len(job["episode_ids"])) == (None, 2)
    firm = await entity(memory, "Pellam")
    path = f"/memory/entities/{firm['id']}"
    assert_problem(await memory.request("POST", f"{path}/split", {"name": "Dunmore"}), 422, "invalid_request")
    stranger = Memory(memory.library, "osric")
    assert_problem(await stranger.request("POST", f"{path}/merge", {"into": firm["id"]}), 404, "entity_not_found")

    with Client(system.url, workspace=memory.library.name) as client:
        short = await asyncio.to_thread(client.split_memory_entity, memory.user_id, firm["id"], "Pellam")
        assert (await memory.objects(), await memory.objects("2025-02-01")) == (["Pellam Foods"], ["Pellam"])
        merged = await asyncio.to_thread(client.merge_memory_entity, memory.user_id, firm["id"], into=short["id"])
    assert (merged["id"], merged["aliases"]) == (short["id"], ["Pellam Foods"])
    assert len(await memory.facts(all_times=True)) == 1


async def a_first_name_follows_the_evidence(memory, system):
    first, _ = await memory.send(memory.episode("Tavi Orrin speaks Welsh."), memory.episode("Tavi speaks Hungarian."))
    assert await memory.objects(subject="Tavi") == ["Hungarian", "Welsh"]
    await memory.say("Tavi Aldous speaks Danish.")
    assert await names(memory, "Tavi") == ["Tavi"]
    await memory.call("DELETE", f"/memory/entities/{(await entity(memory, 'Tavi Aldous'))['id']}")
    assert await names(memory, "Tavi") == ["Tavi Orrin", "Tavi"]
    await memory.call("DELETE", f"/episodes/{first}")
    assert (await names(memory, "Tavi"), await memory.objects(subject="Tavi")) == (["Tavi"], ["Hungarian"])


async def synonyms_with_one_owner_are_one(memory, system):
    await memory.say("I own a bike.")
    second = await memory.say("I own a bicycle.")
    assert (await names(memory, "bike"), len(await memory.facts())) == (["bicycle", "bike"], 1)
    await memory.call("DELETE", f"/episodes/{second}")
    vectors = system.stores.workspace(memory.library.name).vectors.of_user(user_key(memory.user_id), "things")
    assert (await names(memory, "bike"), await vectors.count()) == (["bike"], 1)


async def a_model_settles_what_is_unclear(memory, system):
    texts = ("I live in Ellingford.", "Orla lives in Elingford.", "Renske Dunmore speaks Welsh.", "Orla likes FIT.")
    ids = await memory.send(*map(memory.episode, (*texts, "I study at the Fenwold Institute of Technology.")))
    assert await names(memory, "Elingford") == ["Ellingford", "Elingford"]
    assert len(await names(memory, "FIT")) == 2
    await memory.call("DELETE", f"/episodes/{ids[1]}")
    assert await names(memory, "Ellingford") == ["Ellingford"]
    assert len(await system.cypher("MATCH (v:Verdict) RETURN v")) == 1
    await memory.call("DELETE", "/memory")


SCENARIOS = (
    one_employer_has_two_names_until_the_user_says_otherwise,
    a_first_name_follows_the_evidence,
    synonyms_with_one_owner_are_one,
    a_model_settles_what_is_unclear,
)


async def test_names_are_merged_and_parted_again(system):
    with ScriptedModel(answer) as model:
        system.configure(**model.settings())
        await system.start()
        library = await system.workspace("merging")
        await asyncio.gather(*(each(Memory(library, f"user-{n}"), system) for n, each in enumerate(SCENARIOS)))
        await library.settle()
    (request,) = model.answered("sameness")
    assert len(request.data["questions"]) == 2
    assert "Orla lives in Elingford." in json.dumps(request.data)
    left = await system.cypher("MATCH (n) WHERE n:Verdict OR n:DirtyKeys OR n.reply CONTAINS 'same' RETURN n.id")
    assert left == []
