"""The Python client."""

import asyncio
import inspect
import subprocess
import sys
from collections.abc import Iterator
from typing import get_args, get_origin, get_type_hints

import httpx
import pytest

from citeloom import ApiError, AsyncClient, Client
from citeloom.aio import connection
from tests.support.research import FENBENCH, MARROWGATE, QUILLNET
from tests.support.shapes import misfits

# Methods that change something, need a model, or need one of several optional arguments.
PASSED_OVER = (
    "add_",
    "change_",
    "delete_",
    "retry",
    "reprocess",
    "reinstate",
    "restore",
    "chat",
    "entities",
    "evidence",
)


def public(kind):
    return {name: method for name, method in inspect.getmembers(kind, inspect.isfunction) if not name.startswith("_")}


def test_importing_it_loads_nothing_of_the_server():
    script = "import sys, citeloom; print(*{name.partition('.')[0] for name in sys.modules})"

    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())

    assert {name for name in loaded if name.startswith("citeloom")} == {"citeloom"}
    assert not loaded & {"pydantic", "numpy", "neo4j", "fastapi", "nats", "openai"}


def test_both_clients_take_the_same_arguments():
    def arguments(kind):
        return {name: list(inspect.signature(method).parameters) for name, method in public(kind).items()}

    assert arguments(Client) == arguments(AsyncClient)


async def test_it_pages_and_waits_out_an_outage_but_never_repeats_an_edit(monkeypatch):
    monkeypatch.setattr(connection, "RETRY_SECONDS", 0)
    down = httpx.Response(503, json={"code": "store_unavailable", "detail": "Neo4j is down."})
    pages = [httpx.Response(200, json={"items": [n], "next_cursor": cursor}) for n, cursor in ((1, "next"), (2, None))]
    answers, cursors = [pages[0], down, httpx.ConnectError("refused"), pages[1], down], []

    def answer(request):
        cursors.append(request.url.params.get("cursor"))
        if isinstance(answers[0], Exception):
            raise answers.pop(0)
        return answers.pop(0)

    async with AsyncClient(transport=httpx.MockTransport(answer)) as client:
        assert [each async for each in client.papers()] == [1, 2]
        with pytest.raises(ApiError, match="Neo4j is down"):
            await client.edit("rename", id="a", name="b")

    assert cursors == [None, "next", "next", "next", None]


def test_a_wait_ends_at_its_timeout():
    pending = httpx.MockTransport(lambda request: httpx.Response(200, json={"pending": 1}))

    with pytest.raises(TimeoutError):
        Client(transport=pending).wait_until_settled(timeout=0)


def read_everything(client, arguments):
    """Each method that reads, and what does not fit the type that it names."""
    for name, method in public(Client).items():
        needs = [each.name for each in inspect.signature(method).parameters.values() if each.default is each.empty]
        needs = [each for each in needs if each not in ("self", "filters", "options")]
        kind = get_type_hints(method).get("return")
        if name.startswith(PASSED_OVER) or set(needs) - arguments.keys() or kind in (None, type(None)):
            continue
        result = getattr(client, name)(**{each: arguments[each] for each in needs})
        is_paged = get_origin(kind) is Iterator
        yield name, list(misfits(list(result) if is_paged else result, list[get_args(kind)[0]] if is_paged else kind))


async def test_what_it_returns_has_the_types_that_it_names(library):
    async with AsyncClient(library.url, workspace=library.name) as client:
        documents = await asyncio.gather(
            *(client.add_content("a.md", p.text) for p in (FENBENCH, QUILLNET, MARROWGATE))
        )
        receipt = await client.add_episode("ilse", "I live in Brackwater.", wait=True)
        assert (await client.wait_until_settled())["documents"] == {"done": 3}
        first, second = [(await client.document(each["id"]))["paper_id"] for each in documents[1:]]
        (fact,) = [each async for each in client.facts("ilse", origin="user")]
        events = [name async for name, _ in client.ask_stream("What is Quillnet?")]
    arguments = {"user_id": "ilse", "episode_id": receipt["id"], "fact_id": fact["id"], "query": "Quillnet"}
    arguments |= {"document_id": documents[1]["id"], "paper_id": first, "other_id": second, "method": "Marrowgate"}
    arguments |= {"dataset": "FenBench", "author": "Ravi Tellenbach", "question": "Which is best on FenBench?"}

    with Client(library.url, workspace=library.name) as client:
        read = await asyncio.to_thread(dict, read_everything(client, arguments))

    assert {name: faults for name, faults in read.items() if faults} == {}
    assert (len(read) > 40, events[0], events[-1]) == (True, "step", "answer")
