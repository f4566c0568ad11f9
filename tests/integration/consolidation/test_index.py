"""The index can be rebuilt from Neo4j, in place or for another model. Here all six of its parts are filled."""

import asyncio
from collections import Counter
from contextlib import suppress

import pytest

from citeloom_common.vectors.index import Selection, read_payloads, read_points
from citeloom_common.vectors.store import MEMORY_PARTS
from citeloom_domain.errors import CiteloomError
from citeloom_tools.index import reembed
from citeloom_tools.index.repair import reconcile
from tests.support.ageing import ageing_system
from tests.support.embedder import ScriptedEmbedder
from tests.support.papers import FENBENCH, QUILLNET, numbered_paper
from tests.support.waiting import until

USERS_OF_THE_MODEL = ("parser", "linker", "query-api")
SENTENCE = "it recovers entries about bittern nests that others miss"
TURNS = (
    "I live in Brackwater, near the old sluice gate.",
    "I own a green bicycle, and I ride it along the sluice gate every morning.",
    "The sluice gate floods the towpath in spring. " * 40,
    "I like marzipan.",
)


@pytest.fixture
async def filled(system, embedder):
    system.configure(**embedder.settings())
    async with ageing_system(system) as ageing:
        for paper in (QUILLNET, *map(numbered_paper, range(4))):
            await ageing.library.upload(paper)
        ageing.said = await ageing.say("imre", *TURNS, session_id="spring", speaker="Imre")
        await ageing.consolidate(days=1)
        yield ageing


async def points_of(system, fingerprint=None):
    """Every point of a collection, by its scope and id."""
    vectors = system.stores.vectors
    fingerprint = fingerprint or await vectors.read_fingerprint()
    scopes = {
        each.workspace async for page in read_payloads(vectors.backend, fingerprint.collection, None) for each in page
    }
    return {
        (scope, point.payload.chunk_id): point
        for scope in scopes
        async for page in read_points(
            vectors.backend, fingerprint.collection, Selection(workspace=scope), len(fingerprint.probe)
        )
        for point in page
    }


async def search(library, query=SENTENCE):
    found = await library.call("POST", "/search", json={"query": query})
    return found["items"][0]["title"], [warning["code"] for warning in found["warnings"]]


async def restart(system, ageing, settings):
    await system.stop(*USERS_OF_THE_MODEL)
    system.configure(**settings)
    await system.start(*USERS_OF_THE_MODEL[:-1])
    await system.start_api(ageing.clock)


async def stop_when_held(embedder, word, run):
    embedder.held_words.add(word)
    held, task = embedder.holding, asyncio.create_task(run)
    await until(lambda: embedder.holding > held or task.done())
    task.cancel()
    with suppress(asyncio.CancelledError):
        await task
        pytest.fail("It ended before it was stopped.")
    embedder.held_words.clear()


async def test_a_lost_index_is_rebuilt_as_the_stages_made_it_and_stale_points_go(system, filled, embedder):
    stores, settings, library = system.stores, system.settings(), filled.library
    (paper,) = [each for each in await library.all("/documents") if each["year"] == 2021]
    correction = {"action": "correct_header", "document_id": paper["id"], "fields": {"year": 1999}}
    await library.call("POST", "/edits", json=correction)
    fact = await filled.memory("imre").fact("Brackwater")
    await filled.memory("imre").call("PATCH", f"/facts/{fact['id']}", {"text": "Imre lodges in Brackwater."})
    await filled.consolidate()
    made, fingerprint = await points_of(system), await stores.vectors.read_fingerprint()
    assert {scope.rpartition("/")[2] for scope, _ in made} == {"lab", *MEMORY_PARTS}
    assert (await reconcile(stores, settings)).changes == 0

    await stores.vectors.backend.drop(fingerprint.collection)
    assert (await reconcile(stores, settings, dry_run=True)).added == len(made)
    assert await points_of(system) == {}
    assert (await reconcile(stores, settings)).added == len(made)

    rebuilt = await points_of(system)
    assert rebuilt.keys() == made.keys()
    for key, point in made.items():
        assert rebuilt[key].dense == pytest.approx(point.dense, abs=1e-4), key
        assert (rebuilt[key].sparse, rebuilt[key].payload.year) == (point.sparse, point.payload.year), key
    assert (await library.search(SENTENCE, year_to=1999))[0]["document_id"] == paper["id"]

    # As after Qdrant is restored from an older copy than Neo4j.
    await library.delete(paper["id"])
    await filled.memory("imre").call("DELETE", f"/episodes/{filled.said[0]}")
    await library.settle()
    left = await points_of(system)
    chunk = next(point for (scope, _), point in left.items() if scope == "lab")
    assert not any(point.payload.source_id == paper["id"] for point in left.values())
    strays = [
        chunk.model_copy(update={"payload": chunk.payload.model_copy(update=change)})
        for change in ({"generation": 0}, {"workspace": "erased"})
    ]
    gone = [point for key, point in made.items() if key not in left]
    await stores.vectors.backend.upsert(fingerprint.collection, gone + strays)

    assert (await reconcile(stores, settings, workspace="lab")).removed == len(gone) + 1
    assert (await reconcile(stores, settings)).removed == 1
    assert (await points_of(system)).keys() == left.keys()
    with pytest.raises(CiteloomError, match="no workspace lba"):
        await reconcile(stores, settings, workspace="lba")


@pytest.mark.swept
async def test_a_re_embed_to_a_wider_model_resumes_and_switches_only_when_complete(system, filled, embedder):
    stores, library = system.stores, filled.library
    before, old = await points_of(system), await stores.vectors.read_fingerprint()
    histories = [each["history"] for each in await library.all("/documents")]
    embedder.dimensions = 768
    await restart(system, filled, embedder.settings("wider"))
    embedder.texts.clear()

    await stop_when_held(embedder, "marzipan", reembed.switch_model(stores, system.settings()))

    begun = await points_of(system, await reembed.unfinished_target(stores))
    assert 0 < len(begun) < len(before)
    assert (await stores.vectors.read_fingerprint()).collection == old.collection
    assert await search(library) == ("Quillnet Reads Field Notebooks", ["embedding_changed"])

    outcome = await reembed.switch_model(stores, system.settings())

    after = await points_of(system)
    assert (outcome.changed, outcome.embedded) == (True, len(before) - len(begun))
    assert after.keys() == before.keys()
    assert {len(point.dense) for point in after.values()} == {768}
    assert Counter(embedder.texts)[next(text for text in embedder.texts if "We propose Quillnet" in text)] == 1
    assert [each["history"] for each in await library.all("/documents")] == histories
    assert await points_of(system, old) == {}
    assert await search(library) == ("Quillnet Reads Field Notebooks", [])
    assert (await library.add(FENBENCH))["status"] == "done"
    assert not (await reembed.switch_model(stores, system.settings())).changed


async def test_a_re_embed_that_was_stopped_after_its_switch_cannot_be_cancelled_and_is_finished(
    system, embedder, monkeypatch
):
    system.configure(**embedder.settings())
    await system.start()
    await (await system.workspace("lab")).add("Eels swim at night.", "eels.txt")
    embedder.space = 1

    async def stop(_):
        raise InterruptedError

    with monkeypatch.context() as patch, pytest.raises(InterruptedError):  # noqa: PT012
        patch.setattr(reembed, "_await_old_writers", stop)
        await reembed.switch_model(system.stores, system.settings())

    with pytest.raises(CiteloomError, match="already switched"):
        await reembed.cancel_reembed(system.stores)
    assert (await reembed.switch_model(system.stores, system.settings())).changed
    assert (await system.stores.vectors.read_fingerprint()).spare is None


async def test_services_keep_the_old_model_until_the_switch_and_what_they_do_meanwhile_is_taken_in(system, filled):
    stores, library, memory = system.stores, filled.library, filled.memory("imre")
    with ScriptedEmbedder() as new:
        new.space = 1
        settings = system.settings(**new.settings("other"))
        await stop_when_held(new, "marzipan", reembed.switch_model(stores, settings))
        with pytest.raises(CiteloomError, match="re-embed to other is unfinished"):
            await reembed.switch_model(stores, system.settings())
        given_up = await reembed.cancel_reembed(stores)
        assert await points_of(system, given_up) == {}

        new.held_words.add("marzipan")
        held, running = new.holding, asyncio.create_task(reembed.switch_model(stores, settings))
        await until(lambda: new.holding > held)
        assert await search(library) == ("Quillnet Reads Field Notebooks", [])
        await library.delete((await library.all("/documents"))[-1]["id"])
        await memory.call("DELETE", f"/episodes/{filled.said[-1]}")
        await library.add(FENBENCH)
        await memory.say("I own a canoe.")
        expected = await points_of(system)
        new.held_words.clear()
        await running

        assert (await points_of(system)).keys() == expected.keys()
        assert await search(library, "water voles") == ("Measuring Wetland Retrieval", ["embedding_changed"])
        await restart(system, filled, new.settings("other"))
        assert await search(library, "water voles") == ("Measuring Wetland Retrieval", [])
