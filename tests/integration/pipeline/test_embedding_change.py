"""Two models' vectors never mix, and a change is reported with its remedy."""

import asyncio

import pytest
from structlog.testing import capture_logs

from citeloom_domain.errors import CiteloomError
from citeloom_tools.index.reembed import switch_model, unfinished_target
from tests.support.papers import FENBENCH, QUILLNET, numbered_paper
from tests.support.waiting import until

USERS_OF_THE_MODEL = ("parser", "query-api")


async def restart(system, embedder, model="scripted"):
    await system.stop(*USERS_OF_THE_MODEL)
    system.configure(**embedder.settings(model))
    await system.start(*USERS_OF_THE_MODEL)


@pytest.mark.parametrize(
    ("change", "model", "named"),
    [
        ({"dimensions": 768}, "wider", ["scripted (384 dimensions)", "wider (768 dimensions)"]),
        ({"space": 1}, "scripted", ["scripted (384 dimensions) now returns different vectors"]),
    ],
)
@pytest.mark.swept
async def test_a_changed_model_is_reported_and_nothing_is_dropped_or_mixed(system, embedder, change, model, named):
    system.configure(**embedder.settings())
    await system.start()
    library = await system.workspace("lab")
    for number in range(4):
        await library.upload(numbered_paper(number))
    old = await library.add(QUILLNET)
    vectors = (await system.holdings(library))["vectors"]

    original = {name: getattr(embedder, name) for name in change}
    vars(embedder).update(change)
    with capture_logs() as logs:
        await restart(system, embedder, model)
    waiting = await library.add(FENBENCH)
    found = await library.call("POST", "/search", json={"query": "it recovers entries about bittern nests"})
    status = await library.get("/status")

    at_start = [record["cause"] for record in logs if record.get("code") == "embedding_changed"]
    assert len(at_start) == len(USERS_OF_THE_MODEL)
    for message in (*at_start, waiting["paused"]["message"], found["warnings"][0]["message"]):
        assert all(words in message for words in (*named, "CITELOOM_EMBEDDING_MODEL", "citeloom reembed"))
    assert found["items"][0]["document_id"] == old["id"]
    assert (status["pending"], status["paused"], status["failed"]) == (0, 1, 0)
    assert (await system.holdings(library))["vectors"] == vectors

    async def has_resumed():
        return (await library.document(waiting["id"]))["status"] == "done"

    vars(embedder).update(original)
    await restart(system, embedder)
    await until(has_resumed)
    assert (await library.call("POST", "/search", json={"query": "peat"}))["warnings"] == []


@pytest.mark.swept
async def test_a_model_that_changes_while_the_parser_runs_is_noticed_and_re_embedded(system, embedder):
    system.configure(**embedder.settings())
    await system.start()
    library = await system.workspace("lab")
    await library.add(QUILLNET)

    embedder.space = 1

    waiting = await library.add(FENBENCH)
    assert waiting["paused"]["code"] == "embedding_changed"

    embedder.held_words.add("bittern")
    spoilt = asyncio.create_task(switch_model(system.stores, system.settings()))
    await until(lambda: embedder.holding)
    embedder.space = 2
    embedder.held_words.clear()
    with pytest.raises(CiteloomError, match="changed its vectors during the re-embed"):
        await spoilt
    assert await unfinished_target(system.stores) is None

    async def has_resumed():
        return (await library.document(waiting["id"]))["status"] == "done"

    await switch_model(system.stores, system.settings())
    await until(has_resumed)
    found = await library.call("POST", "/search", json={"query": "bittern nests"})
    assert (found["items"][0]["title"], found["warnings"]) == ("Quillnet Reads Field Notebooks", [])


async def test_an_empty_index_takes_any_model(system, embedder):
    system.configure(**embedder.settings())
    await system.start()
    embedder.dimensions = 768
    await restart(system, embedder, "wider")
    library = await system.workspace("lab")

    assert (await library.add(QUILLNET))["status"] == "done"
    assert (await library.call("POST", "/search", json={"query": "bittern"}))["warnings"] == []
