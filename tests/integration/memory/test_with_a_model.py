from tests.support.llm import Refusal, ScriptedModel
from tests.support.memory import Memory
from tests.support.waiting import until


def answer(name, data):
    """A model that sees a move in every message, and invents a fact besides."""
    if name != "facts":
        return {"answers": [{"number": each["number"], "answer": "different"} for each in data["questions"]]}
    fact = {"subject": "I", "category": "personal", "has_ended": False, "quote": data["text"]}
    wanted = (("lives in", "Ellingford"), ("rides", "a green Tarnwell"), ("keeps", "bees"), ("plays", "the oboe"))
    return {"facts": [fact | {"predicate": predicate, "object": target} for predicate, target in wanted]}


async def test_a_model_adds_facts_below_the_users_and_its_outage_loses_nothing(system):
    with ScriptedModel(answer) as model:
        system.configure(max_attempts=2, **model.settings())
        await system.start()
        memory = Memory(await system.workspace("lab"), "ilse")
        bicycle = memory.episode("My bicycle is a green Tarnwell", id="b")

        async def failed():
            episode = await memory.call("GET", "/episodes/b")
            return episode if episode["status"] == "failed" else None

        model.refusal = Refusal(500, "The model is on fire.", retry_after=0)
        await memory.library.call("POST", "/episodes", json={"episodes": [bicycle]})
        episode = await until(failed)
        assert (episode["text"], "on fire" in episode["error"]["message"]) == (bicycle["text"], True)
        model.refusal = None
        for _ in range(2):
            await memory.send(bicycle)
        assert (await memory.fact("Tarnwell"))["episode_ids"] == ["b"]
        assert (await memory.call("GET", "/episodes/b"))["model_facts_dropped"] == 3

        texts = ("I live in Brackwater.", "ok", "Ellingford calls to me on Sundays, as do the bees of Fenwold.")
        *_, last = await memory.send(*map(memory.episode, texts))
        facts = {(each["object"], each["origin"]) for each in await memory.facts()}
        assert {("Brackwater", "user"), ("bees", "model")} <= facts
        assert not {"Ellingford", "the oboe"} & {target for target, _ in facts}
        assert (len(model.answered("facts")), len(model.answered()) <= 6) == (3, True)

        await memory.call("DELETE", f"/episodes/{last}")
        await memory.library.settle()
        assert "Sundays" not in str(await system.cypher("MATCH (n) RETURN properties(n)"))
