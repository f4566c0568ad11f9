"""Associations, the daily and weekly cycles, the archive and the metrics, on the real stores."""

import json
from collections import Counter
from dataclasses import replace

import pytest

from tests.support.library import assert_problem

SUMMARIES = """MATCH (s:Summary) WHERE s.kind IN ['pattern', 'trait']
RETURN s.title AS title, s.size AS size, s.summary_json AS stored"""
WEEKS_OF_BAKING = (
    "How do I feed the sourdough?",
    "What is the best flour for sourdough? The code is ZX-4417 for the sourdough.",
    "I baked a rye loaf with the sourdough.",
    "I made a pizza base with the sourdough.",
    "The sourdough is in the blue jar.",
)


async def weights(memory, **filters):
    """Each by its kind and phrases, which are sorted unless it has a direction."""
    found = {}
    for edge in await memory.all("/memory/associations", limit=2, **filters):
        ends = [edge["source"]["phrase"], edge["target"]["phrase"]]
        found[edge["kind"], *(ends if edge["kind"] in ("causal", "temporal") else sorted(ends))] = edge["weight"]
    return found


async def cycle(ageing, user_id, kind, days=0, **fields):
    run = await ageing.library.call("POST", "/cycles", json={"user_id": user_id, "kind": kind, **fields})
    await ageing.consolidate(days=days)
    return await ageing.memory(user_id).call("GET", f"/cycles/{run['id']}")


async def standing(memory, word):
    fact = await memory.fact(word)
    return fact["tier"], pytest.approx(fact["strength"], abs=0.001), fact["archived_at"] is not None


async def test_associations_grow_decay_and_lose_what_is_erased(ageing, system):
    ilse, sam = ageing.memory("ilse"), ageing.memory("sam")
    wine, causal, shed = (
        ("co_occurrence", "migraine", "red wine"),
        ("causal", "red wine", "migraine"),
        ("co_occurrence", "pond", "tool shed"),
    )
    temporal = ("temporal", "red wine", "tool shed")
    await ageing.say("ilse", "The migraine was because of the red wine.", session_id="s")
    await ageing.say("ilse", "The migraine was due to the red wine.", session_id="s", role="assistant")
    (pinned,) = await ageing.say("ilse", "The tool shed is by the pond.", session_id="s")
    await ageing.say("sam", "The telescope is up in the attic.", "The binoculars are up in the attic.")
    await ageing.say("sam", "My brother is Tavi Orrin.", "Tavi is allergic to walnuts.", "Tavi Orrin works at Vexa.")
    (short,), (full,) = [await sam.all("/memory/entities", name=name) for name in ("Tavi", "Tavi Orrin")]
    await sam.call("POST", f"/memory/entities/{short['id']}/merge", {"into": full["id"]})
    await ageing.consolidate()
    assert await weights(ilse) == pytest.approx({wine: 0.3, causal: 0.5, shed: 0.3, temporal: 0.2}, abs=0.001)

    await ageing.consolidate(days=30)
    assert await weights(ilse) == pytest.approx({wine: 0.15, causal: 0.25, shed: 0.15, temporal: 0.1}, abs=0.001)
    assert {("semantic", "binoculars", "telescope"), ("same_as", "Tavi", "Tavi Orrin")} <= set(await weights(sam))
    # Sam has a brother, who has an employer.
    assert (await sam.call("GET", "/memory/metrics"))["self_reference_depth"] == 2
    await sam.call("POST", f"/memory/entities/{full['id']}/split", {"name": "Tavi"})

    (again,) = await ageing.say("ilse", "Is it the red wine, or the migraine?")
    await system.cypher("MATCH (e:Episode) SET e.fresh_in = e.user_key")
    await ageing.consolidate()
    grown = 1 - (1 - 0.15) * (1 - 0.3)
    assert await weights(ilse) == pytest.approx({wine: grown, causal: 0.25, shed: 0.15, temporal: 0.1}, abs=0.001)
    metrics, degree = await ilse.call("GET", "/memory/metrics"), 2 * (grown + 0.25 + 0.15 + 0.1) / 4
    assert "do not measure consciousness" in metrics.pop("note")
    expected = {"phi": degree / (1 + degree), "temporal_integration": 2 / 4, "causal_density": 1 / 4}
    assert metrics == pytest.approx(expected | {"self_reference_depth": 0, "concepts": 4, "associations": 4}, abs=0.001)
    assert (await ageing.memory("nobody").call("GET", "/memory/metrics"))["phi"] == 0

    await ilse.call("DELETE", f"/episodes/{again}")
    assert (await weights(ilse))[wine] == pytest.approx(0.15, abs=0.001)
    await ilse.call("PATCH", f"/episodes/{pinned}", {"pinned": True})
    await ageing.consolidate(days=180)
    assert await weights(ilse, archived=False) == pytest.approx({shed: 0.3, temporal: 0.2})
    assert set(await weights(ilse, archived=True)) == {wine, causal}
    assert await weights(sam, kind="same_as") == {}
    archived = {each["text"]: each for each in await ilse.all("/memory/archive", limit=1)}
    assert [text for text, each in archived.items() if each["kind"] == "concept"] == []
    body = {"id": archived["red wine — migraine"]["id"]}
    assert_problem(await sam.request("POST", "/memory/archive/restore", body), 404, "item_not_found")
    assert await ilse.call("POST", "/memory/archive/restore", body) == {"restored": 1}
    await ageing.consolidate(days=7)
    assert len(await weights(ilse, archived=True)) == 1

    settings = ageing.consolidator.settings.model_copy(update={"retention_days": 200})
    await sam.call("PATCH", f"/facts/{(await sam.fact('Vexa'))['id']}", {"pinned": True})
    ageing.consolidator = replace(ageing.consolidator, settings=settings)
    assert (await cycle(ageing, "ilse", "daily", dry_run=True))["counts"]["episodes_erased"] == 2
    assert len(await ilse.all("/episodes")) == 3
    await ageing.consolidate(days=1)
    await ageing.consolidate()
    assert [each["id"] for each in await ilse.all("/episodes")] == [pinned]
    assert (await weights(ilse), await sam.objects(all_times=True)) == (pytest.approx({shed: 0.3}), ["Vexa"])


async def test_in_a_year_a_passing_remark_fades_and_what_is_repeated_lasts(ageing, system):
    ilse = ageing.memory("ilse")
    remarks = ("I play chess.", "I like mango lassi.", "I like jazz.", "I am allergic to walnuts.", "I play the oboe.")
    await ageing.say("ilse", *remarks)
    await ilse.say("I like curling.", "2015-03-01")
    await ilse.call("PATCH", f"/facts/{(await ilse.fact('jazz'))['id']}", {"pinned": True})
    pinned, baking = await ilse.fact("jazz"), []
    await ageing.consolidate()
    for text in WEEKS_OF_BAKING:
        baking += await ageing.say("ilse", text)
        await ageing.consolidate(days=14)
    assert await standing(ilse, "curling") == ("episodic", 1, False)
    (repeat,) = await ageing.say("ilse", "I play chess.")
    await ageing.consolidate(days=50)
    assert await standing(ilse, "lassi") == ("episodic", 0.5, False)

    titles = {"Recurring: sourdough", "Lasting interest: sourdough", "Proficiency (from asking to doing): sourdough"}
    summaries = await system.cypher(SUMMARIES)
    assert {each["title"]: each["size"] for each in summaries} == dict.fromkeys(titles, 5)
    assert "ZX-4417" in json.dumps(summaries)
    await ilse.call("DELETE", f"/episodes/{baking[1]}")
    await ageing.consolidate()
    summaries = await system.cypher(SUMMARIES)
    assert {each["title"]: each["size"] for each in summaries} == dict.fromkeys(titles, 4)
    assert "ZX-4417" not in json.dumps(summaries)

    # The dry run comes just before the one that is due.
    dry = await cycle(ageing, "ilse", "weekly", days=245, dry_run=True)
    real = (await ilse.all("/cycles", kind="weekly"))[0]
    counts = {name: count for name, count in real["counts"].items() if name.endswith("_archived")}
    assert counts.items() <= dry["counts"].items()
    assert set(counts) == {"facts_archived", "associations_archived", "concepts_archived", "entities_archived"}
    assert [await standing(ilse, word) for word in ("chess", "walnuts")] == [("semantic", 1, False)] * 2
    assert await standing(ilse, "lassi") == ("episodic", 0.5 ** (275 / 30), True)
    assert await ilse.fact("jazz") == pinned
    assert {"mango lassi", "curling"} <= set(await ilse.objects(all_times=True, archived=True)) - set(
        await ilse.objects(all_times=True, archived=False)
    )
    assert len(await ilse.all("/memory/archive", cycle_id=real["id"])) == sum(counts.values())
    assert len(await ilse.all("/episodes")) == 11

    await ageing.say("ilse", "I play the oboe.")
    await ilse.call("POST", "/memory/archive/restore", {"id": (await ilse.fact("lassi"))["id"]})
    await ageing.consolidate(days=7)
    assert [await standing(ilse, word) for word in ("oboe", "lassi")] == [
        ("semantic", 1, False),
        ("episodic", 1, False),
    ]
    left = await ilse.all("/memory/archive")
    assert not [each for each in left if "oboe" in each["text"]]
    for run_id, count in Counter(each["cycle_id"] for each in left).items():
        assert await ilse.call("POST", "/memory/archive/restore", {"cycle_id": run_id}) == {"restored": count}
    await ageing.consolidate(days=7)
    assert await ilse.all("/memory/archive") == []

    await ilse.call("DELETE", f"/episodes/{repeat}")
    await ageing.consolidate()
    assert (await ilse.fact("chess"))["tier"] == "episodic"
