"""A key's rate limit, on a scripted clock: the bucket, the API's answer, and how the client and the CLI take it."""

import asyncio
import json
from datetime import UTC, datetime, timedelta
from random import Random
from types import SimpleNamespace

import pytest

from citeloom import ApiError, Client, connection
from citeloom_common.records.api_keys import create_key
from citeloom_query_api.base.problems import Problem
from citeloom_query_api.http.access.rate_limits import RateLimits
from tests.support.command import citeloom
from tests.support.library import Library, assert_problem

START = datetime(2030, 1, 1, tzinfo=UTC)
DEFAULT_LIMIT = 3


class Clock:
    def __init__(self):
        self.seconds = 0

    def __call__(self):
        return START + timedelta(seconds=self.seconds)

    def sleep(self, seconds):
        self.seconds += seconds


def wait_for(limits, limit, clock, key_id="key"):
    """0 if the request is let in."""
    try:
        limits.charge(key_id, limit, clock())
    except Problem as problem:
        return int(problem.headers["Retry-After"])
    return 0


@pytest.mark.parametrize("limit", [1, 2, 7, 60, 61])
def test_no_span_of_time_holds_more_than_a_burst_and_its_share_and_the_wait_is_exact(limit):
    limits, clock, admitted = RateLimits(), Clock(), []
    for pause in Random(limit).choices([0, 0.3, 1, 7, 61], weights=[200, 20, 10, 2, 1], k=300):
        clock.sleep(pause)
        if wait := wait_for(limits, limit, clock):
            clock.sleep(wait - 1)
            assert wait_for(limits, limit, clock) == 1
            clock.sleep(1)
            assert wait_for(limits, limit, clock) == 0
        admitted.append(clock())

    for first, began in enumerate(admitted):
        for count, ended in enumerate(admitted[first:], 1):
            assert (count - limit) * timedelta(minutes=1) <= (ended - began) * limit


def test_a_lowered_limit_or_a_clock_set_back_costs_no_more_than_one_turn():
    limits, clock = RateLimits(), Clock()
    assert [wait_for(limits, 100, clock) for _ in range(101)] == [0] * 100 + [1]

    assert wait_for(limits, 2, clock) == 30
    clock.sleep(-3600)
    assert wait_for(limits, 2, clock) == 30
    clock.sleep(30)
    assert wait_for(limits, 2, clock) == 0


def test_only_the_last_minutes_keys_take_memory():
    limits, clock = RateLimits(), Clock()
    for number in range(1000):
        clock.sleep(1)
        wait_for(limits, 1, clock, "steady")
        wait_for(limits, 1, clock, f"key {number}")

    assert len(limits) == 61


async def test_keys_are_limited_apart_and_the_client_waits(system, monkeypatch, tmp_path):
    clock = Clock()
    system.configure(requests_per_minute=DEFAULT_LIMIT)
    await system.start("vectors")
    await system.start_api(clock)
    library = await system.workspace("lab")
    for name, value in system.settings(url=system.url).as_environment().items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(connection, "time", SimpleNamespace(sleep=clock.sleep, monotonic=lambda: clock.seconds))

    await refuses_past_the_default(system, library, clock)
    await follows_a_keys_own_limit(library, clock)
    await charges_once(system, library)
    _, secret = await create_key(system.stores.graph, "lab", "write", "", requests_per_minute=1, user_id="ilse")
    monkeypatch.setenv("CITELOOM_API_KEY", secret)
    await adds_a_folder(library, clock, tmp_path / "notes")
    await asyncio.to_thread(waits_within_a_bound, system.url, secret, clock)


async def admitted(library, tries=10):
    return sum([(await library.request("GET")).is_success for _ in range(tries)])


async def refuses_past_the_default(system, library, clock):
    # As keys were stored before they had limits, with the SHA-256 of "abc".
    await system.cypher(
        "CREATE (:ApiKey {id: 'key_0', name: '', scope: 'lab', access: 'write', created_at: datetime(), hash: $hash})",
        hash="ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
    )
    old = library.with_key("abc")

    assert await admitted(old) == DEFAULT_LIMIT
    refused = await old.request("POST", "/documents", files={"file": ("eels.txt", b"Eels.")})
    assert_problem(refused, 429, "rate_limited")
    assert refused.headers["Retry-After"] == "20"
    assert await library.all("/documents") == []
    assert await admitted(library) == 10
    assert (await system.http.get("/health/ready", headers={"Authorization": "Bearer abc"})).is_success
    clock.sleep(20)
    assert await admitted(old) == 1


async def follows_a_keys_own_limit(library, clock):
    key = json.loads(
        await citeloom("keys", "create", "-w", "lab", "--requests-per-minute", "5", "-u", "ilse", "--json")
    )
    own = library.with_key(key["secret"])

    assert await admitted(own) == 5
    listed = (await citeloom("keys", "list")).splitlines()
    assert [" ".join(line.split()[3:]) for line in listed if "key_" in line] == [
        "all users default",
        "user ilse 5 a minute",
    ]
    for options in (["-u", "ilse", "--all-users"], ["-u", "ilse", "-w", "*"], ["-u", ""]):
        await citeloom("keys", "create", *options, exit_code=2)
    for options, expected in ((["--requests-per-minute", "0"], 10), (["--default"], DEFAULT_LIMIT)):
        await citeloom("keys", "limit", key["id"], *options)
        clock.sleep(60)
        assert await admitted(own) == expected
    for options in ([], ["--requests-per-minute", "-1"], ["--default", "--requests-per-minute", "0"]):
        await citeloom("keys", "limit", key["id"], *options, exit_code=2)
    await citeloom("keys", "limit", "key_unknown", "--default", exit_code=1)


async def charges_once(system, library):
    """Chat asks who is calling twice over, and a stream does so at each poll."""
    _, secret = await create_key(system.stores.graph, "lab", "write", "", requests_per_minute=4)
    keyed = library.with_key(secret)

    assert_problem(await keyed.request("POST", "/chat", json={}), 422, "invalid_request")
    assert_problem(await Library(system.http, "other", secret).request("GET"), 404, "workspace_not_found")
    stream = keyed.events("/events")
    await anext(stream)
    assert await admitted(keyed) == 1
    document_id = await library.upload("Herons.", "herons.txt")
    assert (await anext(stream))[1]["id"] == document_id
    await stream.aclose()


async def adds_a_folder(library, clock, folder):
    folder.mkdir()
    # Large enough that the refusal comes while the file is still being sent.
    contents = {f"note-{number}.txt": f"Note {number}. ".encode() * 200_000 for number in range(3)}
    for name, content in contents.items():
        (folder / name).write_bytes(content)
    began = clock.seconds

    added = json.loads(await citeloom("add", str(folder), "-w", "lab", "--no-wait", "--json"))

    assert clock.seconds - began == 3 * 60
    stored = [(await library.request("GET", f"/documents/{each['id']}/file")).content for each in added["items"]]
    assert stored == list(contents.values())


def waits_within_a_bound(url, secret, clock):
    began = clock.seconds
    with Client(url, workspace="lab", api_key=secret, rate_limit_patience=59) as client:
        with pytest.raises(ApiError) as raised:
            client.status()
        assert (raised.value.status, raised.value.code, clock.seconds) == (429, "rate_limited", began)
    with Client(url, workspace="lab", api_key=secret) as client:
        with pytest.raises(ApiError) as raised:
            list(client.chat_stream("ilse", "monday", " "))
        assert (raised.value.code, clock.seconds) == ("invalid_request", began + 60)
