"""Working memory, sessions, syntheses and intents, on a running pipeline."""

import json
from datetime import timedelta

from citeloom_domain.memory import keys
from citeloom_query_api.memory.consolidation.working_memory import meant_goal, read_focus
from tests.support.library import assert_problem

BREAD = (
    "My sourdough starter smells of vinegar.",
    "I feed the sourdough starter rye flour twice a day.",
    "The last loaf came out dense, with a pale crust.",
    "I keep the sourdough recipe in locker ZX-4417.",
)
MORE_BREAD = (
    "The sourdough starter doubled overnight.",
    "I baked a loaf with the rye flour.",
    "The bread had a crisp crust and an open crumb.",
)
BICYCLE = (
    "The rear brake on my bicycle squeals.",
    "Orla Venn lent me new brake pads.",
    "Orla Venn says the bicycle chain is worn too.",
)


async def syntheses(memory):
    """Oldest first, each as its episodes and the place of the one that it extends."""
    found = (await memory.all("/memory/syntheses", limit=2))[::-1]
    places = {each["id"]: place for place, each in enumerate(found)}
    return [(each["episode_ids"], places.get(each["extends"])) for each in found]


async def states(memory):
    return {each["id"]: each["state"] for each in await memory.all("/memory/sessions", limit=1)}


async def ends(memory):
    runs = await memory.all("/cycles", kind="session")
    return sorted(run["session_id"] for run in runs if run["counts"].get("sessions_ended") and not run["dry_run"])


async def test_a_conversation_is_held_in_focus_synthesised_ended_and_mended(ageing):
    ilse = ageing.memory("ilse")
    ids = await ageing.say("ilse", *BREAD[:2], "Thanks, that's great!", *BREAD[2:], *BICYCLE, session_id="mon/day")
    bread, bicycle = ids[:2] + ids[3:5], ids[5:]
    await ageing.say("ilse", "Herons nest in colonies.", kind="text", title="Herons", session_id="mon/day")
    working = await ilse.call("GET", "/memory/working")
    assert (working["items"][0]["name"], working["items"][0]["kind"]) == ("Orla Venn", "entity")
    assert working["episode_ids"] == ids[::-1]
    assert (await ageing.memory("other").call("GET", "/memory/working"))["items"] == []

    await ageing.consolidate(minutes=29)
    assert await syntheses(ilse) == [(bread, None)]
    await ilse.call("POST", "/memory/sessions/mon/day/end", {"dry_run": True})
    await ageing.consolidate()
    assert (await ilse.all("/cycles", kind="session"))[0]["counts"]["synthesis_summaries"] == 1
    assert await states(ilse) == {"mon/day": "open"}
    assert (await ilse.call("GET", "/memory/working"))["items"]

    await ageing.consolidate(minutes=1)
    assert (await ilse.call("GET", "/memory/working"))["items"] == []
    assert await syntheses(ilse) == [(bread, None), (bicycle, None)]
    (session,) = await ilse.all("/memory/sessions", state="ended")
    assert (session["turns"], session["summary"]["kind"]) == (len(ids), "session")
    assert {each["text"] for each in session["summary"]["sentences"]} <= {*BREAD, *BICYCLE}

    # Ended by hand, once. A later turn opens it again.
    more = await ageing.say("ilse", *MORE_BREAD, session_id="tuesday")
    for _ in range(2):
        await ilse.call("POST", "/memory/sessions/tuesday/end")
    await ageing.consolidate()
    assert (await ilse.call("GET", "/memory/working"))["items"] == []
    assert await ends(ilse) == ["mon/day", "tuesday"]
    (late,) = await ageing.say("ilse", "The next sourdough loaf gets walnuts.", session_id="tuesday")
    await ageing.consolidate()
    assert await states(ilse) == {"mon/day": "ended", "tuesday": "open"}
    assert (await ilse.call("GET", "/memory/working"))["episode_ids"] == [late]
    assert await syntheses(ilse) == [(bread, None), (bicycle, None), (more, 0)]
    assert_problem(await ilse.request("POST", "/memory/sessions/never/end"), 404, "session_not_found")

    # An old session is imported in two parts, and a long talk outside any session follows.
    start = ageing.now - timedelta(days=40)
    texts = ("I was given a sourdough starter.", "The sourdough starter needs rye flour.", "I baked my first loaf.")
    old = [
        ilse.episode(text, (start + timedelta(minutes=n)).isoformat(), session_id="old") for n, text in enumerate(texts)
    ]
    first = await ilse.send(*old[1:])
    await ageing.consolidate()
    first = await ilse.send(old[0]) + first
    long = await ageing.say("ilse", *(f"Chess opening number {n} is a gambit." for n in range(14)))
    await ageing.consolidate()
    assert await syntheses(ilse) == [(first, None), (bread, 0), (bicycle, None), (more, 1), (long[:11], None)]
    await ageing.consolidate(minutes=30)
    assert (await syntheses(ilse))[5:] == [(long[11:], 4)]
    assert set((await states(ilse)).values()) == {"ended"}

    assert "ZX-4417" in json.dumps(await ilse.all("/memory/syntheses"))
    await ilse.call("DELETE", f"/episodes/{bread[3]}")
    assert "ZX-4417" not in (await ilse.request("GET", "/memory/export")).text
    await ageing.consolidate()
    assert (await syntheses(ilse))[:4] == [(first, None), (bread[:3], 0), (bicycle, None), (more, 1)]
    exported = [json.loads(line) for line in (await ilse.request("GET", "/memory/export")).text.splitlines()]
    sizes = {each["id"]: each["summary"]["size"] for each in exported if each["type"] == "memory_session"}
    assert sizes == {"old": 3, "mon/day": len(ids) - 1, "tuesday": 4}
    await ilse.call("DELETE", f"/episodes/{bread[0]}")
    await ageing.consolidate()
    assert (await syntheses(ilse))[:3] == [(first, None), (bicycle, None), (more, 0)]


async def test_intents_carry_across_sessions_and_follow_erasure(ageing):
    ilse = ageing.memory("ilse")

    async def statuses(**filters):
        return {
            each["text"].split()[-1]: each["status"] for each in await ilse.all("/memory/intents", limit=2, **filters)
        }

    async def meant(text):
        consolidator = ageing.consolidator
        graph = consolidator.stores.graph.within("lab")
        return meant_goal(text, await read_focus(graph, keys.user_key("ilse"), ageing.now, consolidator.settings))

    texts = ("Help me plan a trip to Lisbon.", "I'm trying to fix the printer.", "Let's park that.")
    _, stated, parked = await ageing.say("ilse", *texts, session_id="monday")
    await ageing.say("ilse", "I'm trying to find your order.", role="assistant", session_id="monday")
    await ageing.consolidate(days=1)
    assert await statuses() == {"printer": "suspended", "Lisbon": "active"}
    assert (await meant("Let's try that again")).episode_ids == [stated, parked]

    resumed, resolved = await ageing.say("ilse", "Let's try that again.", "It worked!", session_id="tuesday")
    await ageing.consolidate()
    (printer,) = await ilse.all("/memory/intents", status="resolved")
    assert printer["episode_ids"] == [stated, parked, resumed, resolved]
    assert (await meant("It worked!")).id == printer["id"]
    await ilse.call("PATCH", f"/episodes/{stated}", {"text": "I'm trying to fix the office printer."})
    await ageing.consolidate()
    assert await statuses() == {"printer": "resolved", "Lisbon": "active"}
    await ilse.call("DELETE", f"/episodes/{resolved}")
    await ageing.consolidate()
    assert await statuses() == {"printer": "active", "Lisbon": "active"}

    # The sixth pushes out the least recently touched, and so does one that is made active by hand.
    await ageing.say("ilse", *(f"I need to fix the {thing}." for thing in ("gate", "boiler", "roof", "clock")))
    await ageing.consolidate()
    (lisbon,) = await ilse.all("/memory/intents", status="suspended")
    assert "Lisbon" in lisbon["text"]
    assert (await ilse.call("PATCH", f"/memory/intents/{lisbon['id']}", {"status": "active"}))["status"] == "active"
    assert await statuses(status="suspended") == {"printer": "suspended"}
    assert_problem(
        await ageing.memory("other").request("DELETE", f"/memory/intents/{lisbon['id']}"), 404, "intent_not_found"
    )

    # A late message has the later ones read again, which brings none back, and gives their "it" to no other.
    await ilse.call("DELETE", f"/memory/intents/{lisbon['id']}")
    await ilse.call("DELETE", f"/episodes/{stated}")
    await ilse.say("How do I prune roses?", (ageing.now - timedelta(days=20)).isoformat())
    await ageing.consolidate()
    assert await statuses() == dict.fromkeys(("gate", "boiler", "roof", "clock"), "active") | {"roses": "decayed"}

    ageing.now += timedelta(days=7)
    assert len(await statuses(status="decayed")) == 5
    assert (await ilse.request("GET", "/memory/export")).text.count('"decayed"') == 5
    await ageing.consolidate()
    assert (await ilse.all("/cycles", kind="daily"))[0]["counts"]["intents_decayed"] == 4

    # What is said in a quoted transcript is not the user's, on however many days it is pasted.
    for session_id in ("a", "b", "c"):
        quoted = [f"USER: Draft it.\nASSISTANT: Yes. I need to fix the kiln. {text}" for text in MORE_BREAD]
        await ageing.say("wren", *quoted, session_id=session_id)
        ageing.now += timedelta(days=1)
    await ageing.consolidate(days=7)
    lines = (await ageing.memory("wren").request("GET", "/memory/export")).text.splitlines()
    assert [line for line in lines if "kiln" in line and json.loads(line)["type"] != "episode"] == []
