"""SAME_AS, from a user's entities to the library's, through every change to either side."""

import asyncio

import pytest

from citeloom_common.bus.events import Topic
from citeloom_common.graph.schema import known_migrations
from citeloom_common.graph.store import read_queries
from citeloom_common.worker.runner import sweep
from citeloom_domain.memory.keys import user_key
from citeloom_linker.memory import same_as
from tests.support.memory import Memory
from tests.support.research import FENBENCH, MARROWGATE, QUILLNET, add_all, edit, undo
from tests.support.waiting import until

SAID = (
    "I use Quillnet.",
    "I evaluate on FenBench.",
    "I met Nkechi Aldermoor.",
    f'I read "{QUILLNET.title}".',
    "I like Rushgate.",
)
NAMESAKE = FENBENCH.but(
    title="Quillnet: Scheduling Pumps in Drained Fields",
    authors=("Tobin Reed",),
    year=2023,
    abstract="We propose Quillnet, a scheduler for pumps.",
    cites=(),
)


async def tell(memory, texts=SAID):
    await memory.send(*map(memory.episode, texts))
    return memory


async def linked(memory):
    """The names of the library's nodes, by the name of the user's entity that leads to them."""
    await memory.library.settle()

    async def name_of(node_id):
        properties = (await memory.library.get(f"/graph/nodes/{node_id}"))["properties"]
        return properties.get("name") or properties["title"]

    entities = await memory.all("/memory/entities")
    return {
        each["name"]: sorted([await name_of(node_id) for node_id in each["library_ids"]])
        for each in entities
        if each["library_ids"]
    }


def to_themselves(*names):
    return {name: [name] for name in names}


ALL = to_themselves("Quillnet", "FenBench", "Nkechi Aldermoor", QUILLNET.title)


async def test_either_side_may_come_first_and_the_library_shows_nothing_of_memory(library):
    early = await tell(Memory(library, "ilse"))
    assert await linked(early) == {}
    _, quillnet = await add_all(library, FENBENCH, QUILLNET)

    async def public():
        graphml = await library.request("GET", "/export/graph")
        assert graphml.is_success
        edges = await library.all("/graph/edges", node_id=(await library.entities())["Quillnet"]["id"])
        return await library.graph(), edges, graphml.text

    before = await public()
    late = await tell(Memory(library, "osric"))
    assert await linked(early) == await linked(late) == ALL
    assert await public() == before
    assert "thing_" not in str(before)

    await library.delete(quillnet["id"])
    assert await linked(early) == await linked(late) == to_themselves("FenBench")


async def test_the_edge_follows_the_librarys_merges_splits_and_namesakes(library):
    await add_all(library, FENBENCH, QUILLNET, MARROWGATE)
    memory = await tell(Memory(library, "ilse"), ["I use Quillnet.", "I like Rushgate."])
    ids = {name: entity["id"] for name, entity in (await library.entities()).items()}

    merge = await edit(library, "merge", ids=[ids["Marrowgate"], ids["Quillnet"]])
    assert await linked(memory) == {"Quillnet": ["Marrowgate"]}
    await undo(library, merge)
    rename = await edit(library, "rename", id=ids["Marrowgate"], name="Rushgate")
    assert await linked(memory) == to_themselves("Quillnet", "Rushgate")
    await undo(library, rename)

    (namesake,) = await add_all(library, NAMESAKE)
    assert await linked(memory) == {}
    await library.delete(namesake["id"])
    assert await linked(memory) == to_themselves("Quillnet")

    (document,) = [each for each in await library.all("/documents") if each["title"] == MARROWGATE.title]
    await edit(library, "split", id=ids["Quillnet"], document_ids=[document["id"]])
    assert await linked(memory) == {}


@pytest.mark.shared
async def test_the_edge_follows_the_users_edits_and_is_erased_with_the_user(system, library):
    await add_all(library, FENBENCH, QUILLNET)
    memory, other = [await tell(Memory(library, user)) for user in ("ilse", "osric")]
    ids = {each["name"]: each["id"] for each in await memory.all("/memory/entities")}

    await memory.call("POST", f"/memory/entities/{ids['Quillnet']}/merge", {"into": ids["Rushgate"]})
    assert (await linked(memory))["Rushgate"] == ["Quillnet"]
    await memory.call("POST", f"/memory/entities/{ids['Rushgate']}/split", {"name": "Quillnet"})
    assert await linked(memory) == ALL
    await memory.call("PATCH", f"/memory/entities/{ids['Quillnet']}", {"kind": "person"})
    await memory.call("DELETE", f"/memory/entities/{ids['FenBench']}")
    assert await linked(memory) == to_themselves("Nkechi Aldermoor", QUILLNET.title)

    await memory.call("DELETE", "/memory")
    assert await linked(other) == ALL
    owners = "MATCH (t:Thing {workspace: $name})-[:SAME_AS]->() RETURN DISTINCT t.user_key AS user"
    assert await system.cypher(owners, name=library.name) == [{"user": user_key("osric")}]


async def test_an_edge_that_is_written_while_the_library_changes_is_corrected(library, monkeypatch):
    await add_all(library, FENBENCH, QUILLNET)
    memory, outdated_edges = Memory(library, "ilse"), same_as._outdated_edges
    has_read, may_write = asyncio.Event(), asyncio.Event()

    async def stalling(graph, ids):
        found = await outdated_edges(graph, ids)
        if any(found.values()) and not has_read.is_set():
            has_read.set()
            await may_write.wait()
        return found

    monkeypatch.setattr(same_as, "_outdated_edges", stalling)
    await library.call("POST", "/episodes", json={"episodes": [memory.episode("I use Quillnet.")]})
    await has_read.wait()
    namesake = await library.upload(NAMESAKE.text, "paper.md")

    async def is_done():
        return (await library.document(namesake))["status"] == "done"

    await until(is_done)
    may_write.set()

    assert await linked(memory) == {}


async def test_memory_from_before_the_edge_gains_it_by_the_migration(system, library):
    await add_all(library, FENBENCH, QUILLNET)
    memory = await tell(Memory(library, "ilse"))
    await system.cypher("MATCH (:Thing {workspace: $name})-[edge:SAME_AS]->() DELETE edge", name=library.name)
    assert await linked(memory) == {}

    await system.cypher(read_queries(known_migrations()[7])["mark_memory_entities"].text)
    await sweep(system.stores, Topic.EPISODES_READ, idle_seconds=60)

    assert await linked(memory) == ALL
