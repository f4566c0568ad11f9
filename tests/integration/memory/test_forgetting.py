"""What becomes of the sentences of a fact that is deleted or corrected."""

import json

import pytest

from tests.support.ageing import ageing_system
from tests.support.llm import ScriptedModel
from tests.support.memory import Memory
from tests.support.research import reprocess

DOG = "I have a dog called Biscuit. I started pottery classes at the old mill."


async def recalled(memory, query, **options):
    return await memory.library.call("POST", "/recall", json={"user_id": memory.user_id, "query": query, **options})


async def context(memory, query, **options):
    return (await recalled(memory, query, **options))["context"]


async def delete(memory, word):
    await memory.call("DELETE", f"/facts/{(await memory.fact(word))['id']}")


@pytest.mark.swept
async def test_a_deleted_facts_sentence_is_withheld_and_the_rest_is_not(library):
    memory, other = Memory(library, "ilse"), Memory(library, "osric")
    await other.say(DOG)
    turns = [
        memory.episode(DOG, "2025-03-03", id="dog", session_id="a"),
        memory.episode("A dog is good company. Enjoy the wheel.", role="assistant", session_id="a"),
        memory.episode("What is my dog called?", session_id="b"),
        memory.episode("Biscuit.", role="assistant", session_id="b"),
        memory.episode("I live in Marlby and I have a dog called Biscuit.", id="both"),
    ]
    await memory.send(*turns, memory.episode('{"pet": "Biscuit", "size": 5}', kind="json", id="record"))
    await memory.call("DELETE", f"/facts/{(await memory.fact('Biscuit', predicate='has_pet'))['id']}")
    await delete(memory, "Biscuit")

    async def assert_withheld():
        shown = [await recalled(memory, query) for query in ("What is my dog called?", "Where do I live?")]
        shown += [await memory.facts(all_times=True), await memory.all("/memory/entities")]
        shown += [await memory.call("GET", "/memory/working")]
        assert not [word for word in ("biscuit", "good company") if word in json.dumps(shown).lower()]
        assert "user: I started pottery classes at the old mill.\n" in await context(memory, "pottery")
        assert "ilse lives in Marlby." in shown[1]["context"]

    await assert_withheld()
    assert not any("keywords" in each["signals"] for each in (await recalled(memory, "Biscuit"))["items"])
    assert "Enjoy the wheel." in await context(memory, "wheel")
    assert "I have a dog called Biscuit." in await context(other, "What is my dog called?")

    # The episode itself is as it was sent, and sending or editing it brings nothing back.
    assert (await memory.call("GET", "/episodes/dog"))["text"] == DOG
    await memory.send(turns[0])
    await memory.call("PATCH", "/episodes/dog", {"text": f"  {DOG}"})
    await memory.call("PATCH", "/episodes/both", {"occurred_at": "2025-01-01T10:00:00Z"})
    await assert_withheld()

    await memory.say("That dog sounds lovely.", "2025-03-03T10:00:30Z", role="assistant", session_id="a")
    assert "lovely" not in await context(memory, "That dog sounds lovely")

    # A client's own history may show a model the sentence again, in any session.
    await memory.say("Your dog is called Biscuit. Bake oat biscuits.", role="assistant", session_id="c")
    assert "Biscuit" not in await context(memory, "Your dog is called Biscuit. Bake oat biscuits.")
    await library.settle()  # The rest of the reply is indexed again by a job of its own.
    shown = await context(memory, "Your dog is called Biscuit. Bake oat biscuits.")
    assert ("Biscuit" in shown, "Bake oat biscuits." in shown) == (False, True)

    restated = memory.episode("I have a dog called Biscuit.", session_id="d")
    await memory.send(restated, memory.episode("So your dog is Biscuit.", role="assistant", session_id="d"))
    await memory.say("Walk the dog Biscuit daily.", role="assistant", session_id="e")
    shown = await context(memory, "What is my dog called? Biscuit?")
    assert all(each in shown for each in ("ilse has a dog called Biscuit.", "So your dog is", "Walk the dog"))


async def test_a_deleted_fact_revives_neither_the_one_it_replaced_nor_itself(library):
    memory = Memory(library, "ilse")
    await memory.send(
        memory.episode("I live in Marlby.", "2021-03-03"),
        memory.episode("I have moved to Fenwold.", "2023-06-09"),
        memory.episode("I work at Corven Glass.", "2021-01-01"),
        memory.episode("I no longer work at Corven Glass.", "2022-01-01"),
    )
    await delete(memory, "Fenwold")
    await delete(memory, "Corven")
    await memory.say("I live in Oskby.", "2022-03-03")

    assert (await memory.objects(), await memory.objects(all_times=True)) == ([], ["Marlby", "Oskby"])
    oskby = await memory.fact("Oskby")
    assert (oskby["invalid_at"], oskby["ending"]) == (
        "2023-06-09T10:00:00Z",
        {"reason": "replaced", "fact_id": None, "words": None},
    )
    shown = await context(memory, "Where do I live and work?")
    assert ("Fenwold" in shown, "Corven" in shown) == (False, False)
    await memory.call("POST", f"/facts/{oskby['id']}/reinstate")
    assert await memory.objects() == ["Oskby"]


async def test_an_old_sentence_comes_with_its_correction_and_a_document_is_revised_too(library):
    memory = Memory(library, "ilse")
    await memory.send(
        memory.episode("I work at Corven Glas. The kiln is hot.", session_id="a"),
        memory.episode("Corven Glas sounds lovely.", role="assistant", session_id="a"),
    )
    text = "In Q2, search ads had an ROI of 24%. The wardens count eels at the weir. Orla Venn lives in Marlby."
    report = await library.add(text, "report.txt")
    await memory.call("PATCH", f"/facts/{(await memory.fact('Corven'))['id']}", {"object": "Pellam Foods"})
    await memory.call("PATCH", f"/facts/{(await memory.fact('Marlby'))['id']}", {"object": "Oskby"})
    await delete(memory, "24%")
    await memory.say("You work at Corven Glas.", role="assistant", session_id="b")

    items = [each["text"] for each in (await recalled(memory, "Corven Glas"))["items"] if "Corven" in each["text"]]
    assert sorted(items) == [
        "[Outdated. Corrected to: ilse works at Pellam Foods.] Corven Glas sounds lovely.",
        "[Outdated. Corrected to: ilse works at Pellam Foods.] I work at Corven Glas. The kiln is hot.",
        "[Outdated. Corrected to: ilse works at Pellam Foods.] You work at Corven Glas.",
    ]
    for is_first in (True, False):
        shown = await context(memory, "What was the ROI of search ads at the weir?")
        assert "[Outdated. Corrected to: Orla Venn lives in Oskby.] The wardens count eels" in shown
        answer = await library.call("POST", "/ask", json={"question": "What was the ROI of search ads?"})
        assert "24%" not in json.dumps([shown, answer, await library.search("ROI"), await memory.facts()])
        if is_first:
            await reprocess(library, report)

    await delete(memory, "Pellam")
    shown = await context(memory, "Where do I work? The kiln")
    assert ("Corven" in shown, "Pellam" in shown, "The kiln is hot." in shown) == (False, False, True)


def answer(name, data):
    if name == "chat":
        return "Biscuit is a fine name. Tell me more." if "Biscuit" in data[-1]["content"] else "Noted."
    if "questions" in data:
        return {"answers": [{"number": each["number"], "answer": "different"} for each in data["questions"]]}
    return {"facts": []} if name == "facts" else {"sentences": []}


async def test_no_model_and_no_summary_is_given_a_deleted_or_an_outdated_sentence(system):
    with ScriptedModel(answer) as model:
        system.configure(**model.settings())
        async with ageing_system(system) as ageing:
            memory, library = ageing.memory("ilse"), ageing.library

            async def chat(message, **fields):
                body = {"user_id": "ilse", "session_id": "s", "message": message, **fields}
                return await library.call("POST", "/chat", json=body)

            async def summed_up():
                await ageing.consolidate(hours=1)
                return json.dumps([await memory.all("/summaries"), await memory.all("/memory/intents")])

            await chat(DOG, id="dog")
            await chat("I want to learn Spanish.")
            before = await summed_up()
            assert all(word in before for word in ("Biscuit", "I want to learn Spanish", "pottery"))

            model.requests.clear()
            await delete(memory, "Biscuit")
            await memory.call("PATCH", f"/facts/{(await memory.fact('Spanish'))['id']}", {"object": "learn Welsh"})
            after = await summed_up()
            assert ("Biscuit" in after, "I want to learn Spanish" in after, "pottery" in after) == (False, False, True)
            assert (await memory.all("/memory/intents"), model.answered("facts")) == ([], [])

            await chat("What is my dog called?")
            assert [each["content"] for each in model.answered("chat")[-1].data[1:4]] == [
                "I started pottery classes at the old mill.",
                "Tell me more.",
                "[Outdated. Corrected to: ilse wants to learn Welsh.] I want to learn Spanish.",
            ]
            repeated = await chat(DOG, id="dog")
            assert (repeated["is_repeat"], repeated["reply"].strip()) == (True, "Tell me more.")
            body = {"model": "any", "user": "ilse", "messages": [{"role": "user", "content": "And my dog's name?"}]}
            await library.call("POST", "/chat/completions", json=body)
            assert "Biscuit" not in json.dumps([each.body for each in model.requests])
