"""Workspaces never meet in the pipeline. `tests/integration/routes` shows the same of every route."""

import asyncio
import json

from tests.support.papers import QUILLNET

CODE_WORDS = {"north": "NorthOwl", "south": "SouthElk"}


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
