"""Communities and their summaries, on the real stores."""

import asyncio
import json
import re
from datetime import timedelta
from itertools import chain, zip_longest

from citeloom import Client
from citeloom_common.embedding.sparse import query_vector
from citeloom_consolidator.communities import repository
from citeloom_consolidator.communities.cache import GraphCache
from citeloom_consolidator.service import open_consolidator
from citeloom_domain.memory.keys import user_key
from citeloom_launcher.services import API
from tests.support.ageing import ageing_system
from tests.support.library import assert_problem
from tests.support.llm import ScriptedModel
from tests.support.research import Written, add_all

TOPICS = {
    "sourdough": (
        "My sourdough starter finally doubled overnight.",
        "I baked a sourdough loaf with rye flour on Sunday.",
        "The loaf was dense, so the starter needs more rye flour.",
        "A hotter oven gave the sourdough a better crust.",
        "I am feeding the starter twice a day now.",
    ),
    "marathon": (
        "I signed up for the Fenwold marathon in October.",
        "Marathon training starts with a long run of 14 kilometres.",
        "My knee hurt after the long run, so I bought new running shoes.",
        "The running shoes make marathon training much easier.",
    ),
    "campaign": (
        "The Lantern campaign cost 4,000 pounds and had an ROI of 180%.",
        "We ran the Lantern campaign as a newsletter for old customers.",
        "Newsletter clicks doubled during the campaign.",
        "The campaign budget for next year depends on that ROI.",
        "Our customers liked the discount in the Lantern newsletter.",
        "I presented the campaign results to the board.",
    ),
    "cello": (
        "I had my first cello lesson with Maren.",
        "Maren says that my bow grip is too tight.",
        "I practise cello scales every evening.",
        "The cello needs new strings and a lighter bow.",
    ),
}
SMALL_TALK = ("Hi!", "Thanks, that is great.", "Lovely weather today.", "Okay.", "Talk to you later!")
ABSTRACTS = {
    "peat": (
        "Peat drainage lowers the water table of a bog. We measure carbon loss from drained peat.",
        "Rewetting a bog raises the water table. Carbon loss from the peat then slows within a decade.",
        "We model peat drainage with ditches. The water table predicts carbon loss in each bog.",
    ),
    "pars": (
        "A dependency parser builds a syntax tree for each sentence. We train the parser on a treebank.",
        "We present a treebank of spoken sentences. A dependency parser finds their syntax tree hard.",
        "Our dependency parser needs no treebank. It induces a syntax tree from raw sentences.",
    ),
}


def titled(communities, word):
    (community,) = [each for each in communities if word in (each["title"] or "").lower()]
    return community


async def members_of(memory, community, kind):
    members = (await memory.call("GET", f"/communities/{community['id']}"))["members"]
    return {each["id"] for each in members if each["type"] == kind}


async def test_topics_become_titled_communities_that_follow_changes_on_any_replica(system, ageing, monkeypatch):
    library, memory = ageing.library, ageing.memory("ilse")
    turns = [text for text in chain(*zip_longest(*TOPICS.values(), SMALL_TALK)) if text]
    ids = {}
    for part in (turns[:9], turns[9:]):
        ids |= zip(part, await ageing.say("ilse", *part, session_id="monday"), strict=True)
        await ageing.consolidate()
    texts = list(chain(*ABSTRACTS.values()))
    papers = (Written(text[:45], (f"Ada Venn{'e' * n}",), 2020 + n, text, text) for n, text in enumerate(texts))
    documents = [each["id"] for each in await add_all(library, *papers)]
    await ageing.consolidate()

    fine, coarse = await memory.all("/communities", level=0), await memory.all("/communities", level=1)
    assert [each["size"] for each in fine] == sorted((each["size"] for each in fine), reverse=True)
    for word, told in TOPICS.items():
        community = titled(fine, word)
        assert await members_of(memory, community, "episode") - {ids[t] for t in SMALL_TALK} == {ids[t] for t in told}
        for sentence in community["summary"]["sentences"]:
            assert sentence["sources"][0]["episode_id"] == ids[sentence["text"]]
        parent = await memory.call("GET", f"/communities/{community['parent_id']}")
        assert community in parent["children"]
        assert parent["size"] == sum(each["size"] for each in parent["children"])
        assert {each["text"] for each in parent["summary"]["sentences"]} & set(told)
    assert {each["parent_id"] for each in fine} == {each["id"] for each in coarse}
    (maren,) = await memory.all("/memory/entities", name="Maren")
    assert maren["id"] in await members_of(memory, titled(fine, "cello"), "entity")

    themes = await library.all("/communities", level=0)
    assert [each["size"] for each in themes] == [3, 3]
    (peat,) = [each for each in themes if await members_of(memory, each, "document") == set(documents[:3])]
    assert any(word in peat["title"].lower() for word in ("peat", "water table", "carbon loss"))
    assert all(each["text"] in " ".join(ABSTRACTS["peat"]) for each in peat["summary"]["sentences"])
    assert "community" not in json.dumps(await library.graph()).lower()

    bread = titled(fine, "sourdough")
    for path, code in (
        (f"/communities/{bread['id']}", "community"),
        (f"/summaries/{bread['summary']['id']}", "summary"),
    ):
        assert_problem(await ageing.memory("osric").request("GET", path), 404, f"{code}_not_found")
    assert_problem(await memory.request("GET", "/communities", levle=0), 422, "invalid_request")
    assert await memory.all("/communities", level=0, limit=2) == fine
    assert await memory.call("GET", f"/summaries/{bread['summary']['id']}") == bread["summary"]
    assert bread["summary"] in await memory.all("/summaries", kind="community", since=bread["summary"]["ends"])
    assert not await memory.all("/summaries", kind="community", since=(ageing.now + timedelta(hours=1)).isoformat())
    assert not await memory.all("/summaries", until=(ageing.now - timedelta(days=1)).isoformat())
    with Client(system.url, workspace=library.name) as client:
        assert (await asyncio.to_thread(client.community, "ilse", bread["id"]))["title"] == bread["title"]

    # Another replica takes in one episode. Then the first, whose copy is behind, meets two erasures.
    with monkeypatch.context() as other:
        other.setattr(repository, "CACHE", GraphCache())
        await ageing.say("ilse", "My sourdough loaf with rye flour won a prize.")
        await ageing.consolidate(minutes=1)
    await memory.call("DELETE", f"/episodes/{ids[TOPICS['campaign'][0]]}")
    await library.delete(documents[0])
    await ageing.consolidate(minutes=1)
    later = await memory.all("/communities", level=0)
    for word, growth in {"sourdough": 1, "campaign": -1, "cello": 0}.items():
        old, new = titled(fine, word), titled(later, word)
        assert (new["id"], new["size"]) == (old["id"], old["size"] + growth)
        assert (new["summary"]["written_at"] != old["summary"]["written_at"]) == bool(growth)
    assert "180%" not in json.dumps(await memory.all("/summaries"))
    left = await library.get(f"/communities/{peat['id']}")
    assert (left["size"], left["summary"]["size"]) == (2, 2)
    assert documents[0] not in json.dumps([left, await library.all("/summaries")])

    for document in documents[1:]:
        await library.delete(document)
    await ageing.consolidate()
    assert (await library.all("/communities"), await library.all("/summaries", kind="community")) == ([], [])


def repeat_sentences(name, data):
    """A model that writes summaries, and adds nothing when it is asked anything else."""
    if name != "summary":
        return {"facts": [], "verdicts": []}
    return {"sentences": [{"text": each["text"], "numbers": [each["number"]]} for each in data["sentences"]]}


async def test_erased_words_live_on_in_no_summary(system):
    secret, ask = "ZX-4417", {"user_id": "ilse", "question": "Where does Orla keep her spare key?", "session_id": "s"}
    async with ageing_system(system) as ageing:
        library, memory = ageing.library, ageing.memory("ilse")
        vectors = system.stores.workspace(library.name).vectors.of_user(user_key("ilse"), "summaries")

        async def consolidate():
            repository.CACHE.clear()
            with ScriptedModel(repeat_sentences) as model:
                settings = system.settings(**model.settings())
                async with open_consolidator(settings, system.stores, ageing.clock) as ageing.consolidator:
                    await ageing.consolidate(days=7)

        async def places(ids):
            found = {"vectors": bool(await vectors.search(query_vector("4417"), 10))}
            for path in (await system.http.get("/openapi.json")).json()["paths"].items():
                found |= await in_route(memory, *path, ids, secret)
            recalled = await library.call("POST", "/recall", json={"user_id": "ilse", "query": ask["question"]})
            found["recall"] = secret in json.dumps(recalled)
            found["ask"] = secret in json.dumps(await library.call("POST", "/ask", json=ask))
            for row in await system.cypher(
                "MATCH (n) RETURN labels(n) AS labels, properties(n), [(n)-[r]->() | properties(r)]"
            ):
                if secret.lower() in json.dumps(row, default=str).lower():
                    found |= dict.fromkeys(row["labels"], True)
            return {place for place, is_found in found.items() if is_found}

        first, *_ = await ageing.say(
            "ilse", f"Orla keeps her spare key in locker {secret}.", "Orla speaks Welsh.", "Orla works at Pellam Foods."
        )
        await consolidate()
        await library.call("POST", "/ask", json=ask)
        (community,) = await memory.all("/communities", level=0)
        assert community["summary"]["written_by"] == "scripted"
        ids = {"community_id": community["id"], "summary_id": community["summary"]["id"], "episode_id": first}
        expected = {"/communities", "/summaries/{summary_id}", "/memory/export", "vectors", "recall", "ModelReply"}
        assert expected <= await places(ids)

        await memory.call("DELETE", f"/episodes/{first}")
        await library.settle()
        await system.stop()
        await system.start(without=[API])
        await system.start_api(ageing.clock)
        assert await places(ids) == set()
        await consolidate()
        assert await places(ids) == set()
        assert await system.queued() == 0
        assert await memory.objects(subject="Orla", all_times=True) == ["Pellam Foods", "Welsh"]
        assert "Welsh" in json.dumps(await memory.all("/communities"))
        assert '"type": "summary"' in (await memory.request("GET", "/memory/export")).text


async def in_route(memory, path, methods, ids, secret):
    """Whether a GET route shows the secret, if it takes no id but those of memory. Streams never end."""
    _, within, rest = path.partition("{workspace}")
    ids = ids | {"session_id": "s"}
    if not within or "get" not in methods or rest.endswith("events") or set(re.findall(r"{(\w+)}", rest)) - set(ids):
        return {}
    takes = {each["name"] for each in methods["get"].get("parameters", [])}
    given = {name: value for name, value in {"user_id": "ilse", "all_times": True}.items() if name in takes}
    response = await memory.library.request("GET", rest.format(**ids), params=given)
    assert response.status_code < 500, rest
    return {rest: secret in response.text}


async def test_a_refresh_ends_with_the_same_communities_while_the_api_answers(system, ageing):
    memory = ageing.memory("ilse")
    pair = ("Tavi Orrin married Renske Aldous.", "Tavi Orrin teaches Renske Aldous.")
    triangle = ("Imre Kost met Brannock Hale.", "Brannock Hale met Sefa Lund.", "Sefa Lund met Imre Kost.")
    await ageing.say("ilse", *pair, *triangle, "Herons wade slowly.", "Granite resists frost.", "Violins need rosin.")
    await ageing.consolidate()

    seen = []
    for _ in range(2):
        refresh = asyncio.create_task(ageing.consolidate(days=7))
        while not refresh.done():
            assert await system.is_ready(API)
            await asyncio.wait([refresh], timeout=0.1)
        await refresh
        communities = await memory.all("/communities")
        seen.append([await memory.call("GET", f"/communities/{each['id']}") for each in communities])
        repository.CACHE.clear()
    assert seen[0] == seen[1]
    assert [each["size"] for each in seen[0] if each["level"] == 0] == [3, 2, 1, 1, 1]
    assert len(await system.cypher("MATCH (r:CycleRun {kind: 'weekly', status: 'done'}) RETURN r.id")) == 2
