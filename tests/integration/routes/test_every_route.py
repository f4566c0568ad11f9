"""Every operation of the OpenAPI document, on one furnished system: with others' keys, and with bad input.

FUZZ_EXAMPLES sets how many requests of each kind an operation gets, and FUZZ_SEED which.
"""

import asyncio
import os
from collections import Counter
from contextlib import aclosing
from dataclasses import dataclass
from itertools import count
from random import Random

import httpx
import pytest
import schemathesis

from citeloom_common.bus.events import Topic
from citeloom_common.jobs.job import Cause
from citeloom_common.jobs.ledger import add_job, save_job
from citeloom_common.llm.prompts import Tokens
from citeloom_common.llm.usage import add_usage
from citeloom_common.process.disk import Disk
from citeloom_common.records.api_keys import create_key
from citeloom_common.records.episodes import describe_batch
from citeloom_domain.grouping import batches
from citeloom_domain.memory.keys import batch_id, episode_node_id, user_key
from citeloom_query_api.memory.consolidation import cycles
from tests.support.furnished import USER, contents, furnish
from tests.support.fuzzing import awkward_calls, drawn_calls
from tests.support.library import Library, assert_problem
from tests.support.memory import Memory
from tests.support.operations import JSON, operations_of, takes_a_user
from tests.support.system import System

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "3"))
SEED = os.environ.get("FUZZ_SEED", "0")
AT_ONCE = 6
CODE_WORDS = {"south": "SouthElk", "default": "DefaultYak", "north": "NorthOwl"}
OTHERS = ("south", "default")
OPEN_TO_ALL = ("live", "ready")
READING_POSTS = ("search_library", "recall_context", "ask_question", "stream_answer", "send_message", "stream_reply")
READING_POSTS += ("export_answer", "call_mcp", "call_mcp_for_user")
# Past the key's check its errors are JSON-RPC's.
OWN_ERRORS = ("call_mcp", "call_mcp_for_user")
# A conversation's id is its caller's to choose, and one that has no turns can be ended too.
TAKE_ANY_NAME = ("end_memory_session",)
NEED_ALL_USERS = ("list_users", "delete_workspace")
NEED_AN_EMPTY_WORKSPACE = ("load_gold",)


@dataclass
class Site:
    system: System
    document: dict
    operators_key: str
    norths_key: str
    values: dict

    @property
    def operations(self):
        return operations_of(self.document)

    def library(self, name):
        return Library(self.system.http, name, self.operators_key)

    async def send(self, call, key):
        return await call.send(self.system.http, key)

    async def key(self, **reach):
        return (await create_key(self.system.stores.graph, "north", "write", "", **reach))[1]

    async def contents(self, *names):
        for name in names:
            await self.library(name).settle()
        return [await contents(self.system, self.library(name)) for name in names]


@pytest.fixture(scope="module")
async def site(servers, readers, tmp_path_factory):
    async with aclosing(await System(servers, tmp_path_factory.mktemp("site")).open()) as system:
        system.configure(require_keys=True, requests_per_minute=0)
        await system.start()
        keys = [
            (await create_key(system.stores.graph, scope, "write", "", all_users=True))[1] for scope in ("*", "north")
        ]
        site = Site(system, (await system.http.get("/openapi.json")).json(), *keys, {})
        for name, word in CODE_WORDS.items():
            site.values[name] = await furnish(system, site.library(name), word)
        assert len(site.operations) > 100
        yield site


def words_in(text):
    return {name for name, word in CODE_WORDS.items() if word.lower() in text.lower()}


async def test_another_workspaces_key_reads_and_changes_nothing(site):
    before = await site.contents(*CODE_WORDS)

    for operation in site.operations:
        for call in operation.examples(site.values["south"]):
            if operation.id not in OPEN_TO_ALL:
                assert_problem((await site.send(call, None))[0], 401, "key_required")
        if "workspace" not in operation.parameters("path"):
            response, text = await site.send(call, site.norths_key)
            assert response.is_success, call
            assert not words_in(text), call
            assert "south" not in text, call
            continue
        for name in OTHERS:
            for call in operation.examples(site.values[name]):
                response, text = await site.send(call, site.norths_key)
                assert_problem(response, 404, "workspace_not_found")
        # The key cannot tell a workspace that exists from one that does not.
        assert (await site.send(call.within("nroth"), site.norths_key))[1] == text, call
        if operation.id != "create_workspace":
            assert_problem((await site.send(call.within("nroth"), site.operators_key))[0], 404, "workspace_not_found")

    assert await site.contents(*CODE_WORDS) == before
    for key, names in ((site.norths_key, ["north"]), (site.operators_key, sorted(CODE_WORDS))):
        listed = await site.system.http.get("/v1/workspaces", headers={"Authorization": f"Bearer {key}"})
        assert [workspace["name"] for workspace in listed.json()["items"]] == names


def readings(operation, values):
    """Its examples, then the same for the library in place of a user, and with the others' words."""
    examples, query = operation.examples(values), operation.parameters("query")
    first = examples[0]
    yield from examples
    if "user_id" in query and not query["user_id"]["required"] and len(first.path) == 1:
        yield first.but(query={})
    if "name" in query:
        yield first.but(query=first.query | {"name": CODE_WORDS["south"]})
    if operation.id == "search_library":
        yield first.but(body={"query": " ".join(CODE_WORDS.values())})


async def test_a_key_reads_its_own_workspace_alone(site):
    seen = ""

    for operation in site.operations:
        if operation.method == "GET" or operation.id in READING_POSTS:
            for call in readings(operation, site.values["north"]):
                response, text = await site.send(call, site.norths_key)
                assert response.status_code == 200, f"{call} {text}"
                seen += text

    assert words_in(seen) == {"north"}


async def test_an_unknown_query_parameter_is_refused_by_name(site):
    for operation in site.operations:
        call = operation.examples(site.values["north"])[0]
        response, text = await site.send(call.but(query=call.query | {"staus": "failed"}), site.norths_key)
        assert_problem(response, 422, "invalid_request")
        assert "“staus”" in text, call
        # Its own list of what it takes is the document's, so that nothing valid is refused.
        assert f"takes {', '.join(sorted(operation.parameters('query'))) or 'none'}." in text, call

    north = site.library("north")
    assert_problem(await north.request("GET", "/documents?status=done&status=failed"), 422, "invalid_request")
    assert_problem(await north.request("GET", "/papers?tag=a&tag=b"), 404, "tag_not_found")


async def test_below_the_disks_floor_every_read_is_answered_and_nothing_is_stored(site, monkeypatch):
    before, statuses = await site.contents("north"), {}
    monkeypatch.setattr(Disk, "free_bytes", lambda disk: disk.floor_bytes() - 1)

    for operation in site.operations:
        if operation.method != "DELETE":
            for call in operation.examples(site.values["north"]):
                statuses[operation.id] = (await site.send(call, site.norths_key))[0].status_code

    reads = {operation.id for operation in site.operations if operation.method == "GET"} | {"search_library"}
    assert {name for name in reads if statuses[name] >= 500} == set()
    assert {name for name, status in statuses.items() if status >= 500 and status != 507} == set()
    assert {statuses[name] for name in ("upload_documents", "add_episodes", "send_message", "check_draft")} == {507}
    assert await site.contents("north") == before


def for_user(operation, values):
    """Its examples, each with the user named even where that is optional."""
    for call in operation.examples(values):
        yield (
            call if USER in str(call) or operation.media_type != JSON else call.but(body=call.body | {"user_id": USER})
        )


async def test_a_key_is_refused_every_user_but_its_own(site):
    values, before = site.values["north"], await site.contents("north")
    keys = {"one_user_key": await site.key(user_id="ravi"), "library_only_key": await site.key()}
    guarded = [each for each in site.operations if takes_a_user(site.document, each) or each.id in NEED_ALL_USERS]

    assert len(guarded) > 60
    for operation in guarded:
        for call in for_user(operation, values):
            for code, key in keys.items():
                response, text = await site.send(call, key)
                assert (response.status_code, f'"{code}"' in text) == (403, True), f"{call} {text}"

    ravi = site.library("north").with_key(keys["one_user_key"])
    mixed = [{"user_id": user_id, "text": "I like eels."} for user_id in ("ravi", USER)]
    assert_problem(await ravi.request("POST", "/episodes", json={"episodes": mixed}), 403, "one_user_key")
    assert await site.contents("north") == before


async def leave_traces(site, user_id):
    """Memory, spent tokens and failed work of one user. Returns their ids, by the parameters that could take them."""
    memory, owner = Memory(site.library("north"), user_id), user_key(user_id)
    episode_id = episode_node_id(owner, await memory.say("I work at PrivateWren."))
    (fact,), (thing,) = await memory.facts(origin="user"), await memory.all("/memory/entities", name="PrivateWren")

    async def charge_and_fail(transaction):
        await add_usage(transaction, episode_id, "extractor", "scripted", Tokens(1, 1))
        job = await add_job(transaction, batch_id(owner, 0, 0), "north", Topic.EPISODES_READ, 0, "test")
        await describe_batch(transaction, job.id, [])
        job.fail(Cause(code="model_refused", message="No."), max_attempts=1)
        await save_job(transaction, job)
        return job.id

    job_id = await site.system.stores.workspace("north").graph.atomically(charge_and_fail)
    ids = dict.fromkeys(("node_id", "entity_id", "thing_id", "paper_id"), thing["id"])
    return ids | {"fact_id": fact["id"], "episode_id": episode_id, "document_id": episode_id, "job_id": job_id}


async def routes_showing(site, operations, key, values, marks):
    showing = set()
    for operation in operations:
        for call in {str(call): call for each in values for call in readings(operation, each)}.values():
            text = (await site.send(call, key))[1]
            if any(mark in text and mark not in str(call) for mark in marks):
                showing.add(operation.id)
    return showing


async def test_no_route_shows_a_user_to_a_key_that_does_not_reach_them(site):
    north, ids = site.library("north"), await leave_traces(site, "osric")
    ravi, osric, nobody = [await site.key(user_id=each) for each in ("ravi", "osric", None)]
    own, marks = site.values["north"] | {"user_id": "ravi"}, ("osric", "PrivateWren", user_key("osric"))
    reads = [each for each in site.operations if each.method == "GET" or each.id in READING_POSTS]
    spanning = [each for each in reads if not takes_a_user(site.document, each)]

    assert await routes_showing(site, spanning, site.norths_key, [own], marks) == {
        "list_users",
        "list_dead_letters",
        "list_source_usage",
    }
    assert await routes_showing(site, reads, ravi, [own, own | ids], marks) == set()
    for path in ("/dead-letters", "/usage/sources"):
        assert [len(await north.with_key(key).all(path)) for key in (osric, nobody)] == [1, 0]
    for key, body in ((ravi, None), (nobody, {"ids": [ids["job_id"]]})):
        assert await north.with_key(key).call("POST", "/dead-letters/replay", json=body) == {"replayed": []}

    await Memory(north.with_key(osric), "osric").call("DELETE", "/memory")
    assert await Memory(north, "osric").facts(origin="user") == []


async def test_another_workspaces_ids_name_nothing_in_ones_own(site):
    north, before = site.values["north"], await site.contents(*OTHERS)
    ids = {name: value for name, value in site.values["south"].items() if name.endswith(("_id", "into"))}

    # Ids in paths go first, because a body that names a session begins one of that name.
    for operation in sorted(site.operations, key=lambda each: -len(each.parameters("path"))):
        filters = {name: ids[name] for name in operation.parameters("query") if name in ids}
        for own, example in zip(operation.examples(north), operation.examples(north | ids), strict=True):
            call = example.but(query=example.query | filters)
            if call == own:
                continue
            response, text = await site.send(call, site.norths_key)
            if call.path != own.path and operation.id not in TAKE_ANY_NAME:
                assert response.status_code == 404, f"{call} {text}"
            assert not response.is_server_error, call
            assert words_in(text) <= {"north"}, call

    assert await site.contents(*OTHERS) == before


class Fuzzer:
    """Sends to north until a route has destroyed what the next one needs, and then to a newly furnished workspace."""

    def __init__(self, site):
        self.site = site
        self.values = site.values["north"]
        self.faults = []
        self.statuses = Counter()
        self._schema = schemathesis.openapi.from_dict(site.document)
        self._names = (f"fuzzed-{number}" for number in count())

    async def fuzz(self, operation):
        random = Random(f"{SEED} {operation.id}")
        for number in range(len(operation.examples(self.values))):
            example = await self._working_example(operation, number)
            awkward = list(awkward_calls(self.site.document, operation, example))
            await self._send_all(operation, random.sample(awkward, min(EXAMPLES, len(awkward))))
        drawn = await asyncio.to_thread(drawn_calls, self._schema, operation, self.values, EXAMPLES, random)
        await self._send_all(operation, drawn)
        if operation.method != "GET" and operation.id != "delete_workspace":
            await self._note_failed_work(operation)

    async def _note_failed_work(self, operation):
        """What a route accepts must not break a later stage either."""
        library = self.site.library(self.values["workspace"])
        await library.settle()
        for letter in await library.all("/dead-letters"):
            if letter["error"] and letter["error"]["code"] == "internal_error":
                self.faults.append(f"After {operation.id}: {letter}")

    async def _send_all(self, operation, calls):
        for some in batches(calls, AT_ONCE):
            await asyncio.gather(*(self._send(operation, call) for call in some))

    async def _working_example(self, operation, number):
        example = operation.examples(self.values)[number]
        response = await self._send(operation, example)
        if response.status_code == 404 and response.json()["code"] != "no_model":
            self.values = await furnish(self.site.system, self.site.library(next(self._names)), "FuzzedEel")
            example = operation.examples(self.values)[number]
            assert (await self._send(operation, example)).status_code != 404, example
        return example

    async def _send(self, operation, call):
        if operation.id in NEED_AN_EMPTY_WORKSPACE and call.path["workspace"] == self.values["workspace"]:
            call = call.within(next(self._names))
            await self.site.library(call.path["workspace"]).call("PUT")
        try:
            response, text = await self.site.send(call, self.site.operators_key)
        except httpx.TransportError as error:
            self.faults.append(f"{error!r}: {call}")
            return httpx.Response(500)
        self.statuses[response.status_code] += 1
        # A stream has sent its status before it fails.
        if response.is_server_error or "event: error\n" in text:
            self.faults.append(f"{response.status_code}: {call}")
        elif response.is_error and response.headers["content-type"] != "application/problem+json":
            self.faults += [] if operation.id in OWN_ERRORS else [f"Not problem details: {call}"]
        return response


def least_destructive_first(operations):
    """The document lists a thing before its parts, and a source before what comes from it."""
    return sorted(operations, key=lambda each: (each.method == "GET", each.method != "DELETE"))[::-1]


@pytest.mark.parametrize("methods", ["GET", "POST PUT PATCH DELETE"], ids=["reads", "changes"])
async def test_no_request_is_answered_with_a_server_error(site, monkeypatch, methods):
    # No consolidator is running, so one who waits for a cycle would wait to the end.
    monkeypatch.setattr(cycles, "WAIT_SECONDS", 0.05)
    fuzzer = Fuzzer(site)

    for operation in least_destructive_first(site.operations):
        if operation.method in methods.split():
            await fuzzer.fuzz(operation)

    assert not fuzzer.faults, "\n".join(fuzzer.faults)
    succeeded = sum(number for status, number in fuzzer.statuses.items() if status < 300)
    assert succeeded > fuzzer.statuses.total() / 4, fuzzer.statuses
