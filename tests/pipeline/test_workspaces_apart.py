"""Workspaces never meet."""

import asyncio
import json

from citeloom_common.memory.keys import user_key
from citeloom_query_api.access.keys import create_key
from tests.support.library import Library, assert_problem
from tests.support.memory import Memory
from tests.support.papers import QUILLNET
from tests.support.research import HEADER, Written, add_all, edit

CODE_WORDS = {"north": "NorthOwl", "south": "SouthElk", "default": "DefaultYak"}
ASKED = {"dataset": "FenBench", "method": "NorthOwl", "author": "Ilse NorthOwl", "name": "SouthElk"}
CHAT = {"user_id": "ilse", "session_id": "s"}
BODIES = {
    "/search": {"query": " ".join(CODE_WORDS.values())},
    "/ask": {"question": "What is the code word of this place?"},
    "/ask/stream": {"question": "What is the leaderboard on FenBench?"},
    "/recall": {"user_id": "ilse", "query": "Where do I work, and what is the code word?"},
    "/chat": CHAT | {"message": "Where do I work?"},
    "/chat/stream": CHAT | {"message": "What is the code word?"},
}
CHANGES = {"merge": {"into": "thing_other"}, "split": {"name": "Other"}}


async def test_interleaved_writes_stay_in_their_workspaces(system, embedder):
    embedder.longest_delay = 0.05
    system.configure(concurrency=6, **embedder.settings())
    await system.start()
    north, south = await system.workspace("north"), await system.workspace("south")

    async def fill(library):
        for number in range(49):
            await library.upload(f"We asked Dr Halloran about {CODE_WORDS[library.name]} on day {number}.", "note.txt")

    await asyncio.gather(fill(north), fill(south))
    first = await north.request("POST", "/documents", files={"file": ("theirs.pdf", QUILLNET)})
    second = await south.request("POST", "/documents", files={"file": ("ours.pdf", QUILLNET)})
    assert (second.status_code, second.json()["filename"], second.json()["status"]) == (202, "ours.pdf", "queued")
    await north.settle()
    await north.delete(first.json()["id"])
    await north.settle()
    await south.settle()

    assert not await system.cypher("MATCH (a)-->(b) WHERE a.workspace <> b.workspace RETURN a")
    for library, other, documents in ((north, "south", 49), (south, "north", 50)):
        assert (await library.get("/status"))["documents"] == {"done": documents}
        assert CODE_WORDS[other] not in json.dumps([await library.graph(), await library.search(CODE_WORDS[other])])
        assert (await library.entities())["Halloran"]["sources"] == 49
        assert (await system.holdings(library))["vectors"] == len(await library.all("/graph/nodes", type="Chunk"))
    assert "bittern" in (await south.search("bittern nests"))[0]["text"]
    assert "bittern" not in json.dumps(await north.search("bittern nests"))


async def research_ids(library, word):
    """Each workspace has papers, a method and an edit with its own word, on a data set of the same name."""
    own = Written(
        f"{word}: Counting from Gates", (f"Ilse {word}",), 2021, f"We propose {word}. We use the FenBench dataset."
    )
    table = (HEADER, (f"{word} (ours)", "61.2"))
    papers = await add_all(library, own.but(table=table), own.but(title=f"Eels Near the {word} Pool", abstract="Eels."))
    node = (await library.entities())[word]["id"]
    edit_id = await edit(library, "rename", id=node, name=word)
    paper_ids = {"paper_id": papers[0]["paper_id"], "other_id": papers[1]["paper_id"]}
    session = f"/sessions/{library.name}"
    await library.call("POST", "/ask", json={"question": f"What is {word}?", "session_id": library.name})
    insight = await library.call("POST", f"{session}/insights", json={"text": f"{word} counts well."})
    await library.call("PUT", f"{session}/reading-list/{papers[0]['paper_id']}")
    memory = Memory(library, "ilse")
    episode_id = await memory.say(f"I work at {word}.", id=library.name)
    (fact,), (thing,) = await memory.facts(origin="user"), await memory.all("/memory/entities", name=word)
    paper_ids |= {"episode_id": episode_id, "fact_id": fact["id"], "thing_id": thing["id"]}
    run = await library.call("POST", "/cycles", json={"user_id": "ilse", "kind": "daily", "dry_run": True})
    return {
        "run_id": run["id"],
        "session_id": library.name,
        "intent_id": "intent_other",
        "insight_id": insight["id"],
        "node_id": node,
        "entity_id": node,
        "edit_id": edit_id,
        **paper_ids,
    }


async def community_ids(system, name, word):
    """Written by hand, since communities' numbers would be the same in each workspace."""
    user, now = user_key("ilse"), "2030-01-01T00:00:00Z"
    ids = {"community_id": f"community_{user}_{name}", "summary_id": f"summary_{user}_{name}"}
    summary = {"id": ids["summary_id"], "kind": "community", "title": word, "sentences": [], "size": 2}
    summary |= {"begins": now, "ends": now, "written_at": now, "written_by": "test"}
    await system.cypher(
        "CREATE (:Item:Summary {workspace: $name, id: $summary_id, summary_json: $summary})-[:SUMMARISES]->"
        "(:Item:Community {workspace: $name, id: $community_id, user_key: $user, level: 0, size: 2, position: '1'})",
        **ids | {"name": name, "user": user, "summary": json.dumps(summary)},
    )
    return ids


async def test_every_route_keeps_to_its_keys_workspace(system):
    system.configure(require_keys=True)
    await system.start()
    _, everywhere = await create_key(system.stores.graph, "*", "write", "operator")
    _, norths = await create_key(system.stores.graph, "north", "write", "north")
    ids = {}
    for name, word in CODE_WORDS.items():
        library = Library(system.http, name, everywhere)
        await library.call("PUT")
        document = await library.add(f"The code word of this place is {word}, and no other.", "word.txt")
        ids[name] = {"document_id": document["id"], **await research_ids(library, word)}
        ids[name] |= await community_ids(system, name, word)
    paths = (await system.http.get("/openapi.json")).json()["paths"]
    routes = [(method.upper(), path) for path in paths for method in paths[path] if "{workspace}" in path]
    assert len(routes) > 15

    async def send(method, path, workspace, key, ids):
        body = next((body for ending, body in BODIES.items() if path.endswith(ending)), None)
        is_memory = any(
            part in path for part in ("/episodes", "/facts", "/memory", "/cycles", "/communities", "/summaries")
        )
        parameters = {"user_id": "ilse"} if is_memory else CHAT if "/chat" in path else ASKED
        if is_memory and path.count("{") > 1:
            body = {"pinned": True} if method == "PATCH" else CHANGES.get(path.rpartition("/")[2])
        url, headers = path.format(workspace=workspace, **ids), {"Authorization": f"Bearer {key}"}
        async with system.http.stream(method, url, json=body, headers=headers, params=parameters) as response:
            if method == "GET" and "event-stream" in response.headers.get("content-type", ""):
                return response, (await anext(response.aiter_text()))
            await response.aread()
            return response, response.text

    seen = ""
    for method, path in routes:
        for workspace in ("south", "default", "nroth"):
            response, _ = await send(method, path, workspace, norths, ids.get(workspace, ids["north"]))
            assert_problem(response, 404, "workspace_not_found")
        if method != "PUT":
            assert_problem(
                (await send(method, path, "nroth", everywhere, ids["default"]))[0], 404, "workspace_not_found"
            )
        if path.count("{") > 1:
            assert (await send(method, path, "north", norths, ids["south"]))[0].status_code == 404, path
        if method == "GET" or path.endswith(tuple(BODIES)):
            response, text = await send(method, path, "north", norths, ids["north"])
            assert response.status_code == 200, path
            seen += text
    assert [word for word in CODE_WORDS.values() if word in seen] == ["NorthOwl"]
    listed = await system.http.get("/v1/workspaces", headers={"Authorization": f"Bearer {norths}"})
    assert [workspace["name"] for workspace in listed.json()["items"]] == ["north"]
