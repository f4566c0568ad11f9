import json
import re

import pytest

from citeloom_common.records.api_keys import create_key, revoke_key
from citeloom_common.settings import Settings
from tests.support.library import Library, assert_problem


@pytest.mark.parametrize(
    ("host", "needed"),
    [
        ("127.0.0.1", False),
        ("localhost", False),
        ("::1", False),
        ("0.0.0.0", True),
        ("::", True),
        ("example.org", True),
    ],
)
def test_any_bind_but_loopback_needs_keys(host, needed):
    assert Settings(host=host).keys_required is needed


async def test_with_no_key_only_this_machines_own_names_and_pages_are_served(system):
    system.configure(allowed_hosts=["lab.test"], allowed_origins=["http://localhost:5173/"])
    await system.start("query-api", "vectors")
    library = Library(system.http, "default")

    for host in ("evil.test", "localhost.evil.test", "127.0.0.1.evil.test:8000", "evil.test@localhost", ""):
        assert_problem(await library.request("GET", "/status", {"Host": host}), 403, "foreign_host")
    for origin in ("http://evil.test", "null", "http://127.0.0.1:1"):
        assert_problem(await library.request("DELETE", headers={"Origin": origin}), 403, "foreign_origin")
    for headers in ({"Host": "LOCALHOST:8000"}, {"Host": "[::1]:8000"}, {"Host": "lab.test"}, {"Origin": system.url}):
        assert (await library.request("GET", "/status", headers)).status_code == 200
    allowed = await library.request("GET", "/status", {"Origin": "http://localhost:5173"})
    assert allowed.headers["access-control-allow-origin"] == "http://localhost:5173"
    exposed = set(allowed.headers["access-control-expose-headers"].split(", "))
    assert exposed >= {"X-Citeloom-Not-Stored", "X-Citeloom-Redacted"}


async def test_keys_are_hashed_scoped_and_revocable(system):
    system.configure(require_keys=True)
    await system.start("query-api", "vectors")
    graph, anonymous = system.stores.graph, Library(system.http, "lab")
    key, secret = await create_key(graph, "lab", "write", "a writer")
    writer = anonymous.with_key(secret)

    await writer.call("PUT")
    assert_problem(await anonymous.request("GET", "/status"), 401, "key_required")
    assert_problem(await system.http.get("/metrics"), 401, "key_required")
    assert_problem(await anonymous.with_key(secret + "x").request("GET", "/status"), 401, "invalid_key")
    assert secret[8:] not in json.dumps(await system.cypher("MATCH (k:ApiKey) RETURN properties(k)"), default=str)

    stream = writer.events("/events")
    await anext(stream)
    assert await revoke_key(graph, key.id)
    assert_problem(await writer.request("GET", "/status"), 401, "invalid_key")
    other_key = (await create_key(graph, "lab", "write", ""))[1]
    await anonymous.with_key(other_key).upload("Herons.", "herons.txt")
    assert [event async for event in stream] == []


async def test_a_read_key_can_change_nothing_on_loopback_too(system, library):
    document_id = (await library.add("A note about herons.", "note.txt"))["id"]
    reader = library.with_key((await create_key(system.stores.graph, library.name, "read", "", user_id="ilse"))[1])
    paths = (await system.http.get("/openapi.json")).json()["paths"]
    reads = ("/search", "/citation-check", "/ask", "/ask/stream", "/recall", "/chat", "/chat/stream")
    # Those that would write for another key are tried with their own clients, in tests/integration/interfaces.
    reads += ("/export/answer", "/chat/completions", "/mcp")
    changes = [(m, path) for path in paths for m in paths[path] if m != "get" and not path.endswith(reads)]

    assert len(changes) >= 7
    for method, path in changes:
        rest = re.sub(r"{\w+}", document_id, path.partition("{workspace}")[2])
        assert_problem(await reader.request(method, rest), 403, "read_only_key")
    assert len(await reader.search("herons")) == 1
    question = {"question": "What is said about herons?"}
    assert "herons" in (await reader.call("POST", "/ask", json=question))["answer"]
    for path in ("/ask", "/ask/stream"):
        assert_problem(await reader.request("POST", path, json=question | {"session_id": "s"}), 403, "read_only_key")
    assert "herons" in (await reader.call("POST", "/recall", json={"user_id": "ilse", "query": "herons"}))["context"]
    turn = {"user_id": "ilse", "message": "What is said about herons?"}
    for path in ("/chat", "/chat/stream"):
        assert_problem(await reader.request("POST", path, json=turn), 403, "read_only_key")
        assert "A note about herons" in (await reader.request("POST", path, json=turn | {"read_only": True})).text
    assert await library.all("/memory/users") == []


async def test_a_key_is_for_one_user_or_for_none_unless_it_is_older_than_that_choice(system, library):
    graph, question = system.stores.graph, {"question": "What is said about herons?"}
    made = [await create_key(graph, library.name, "write", "", user_id=each) for each in ("ilse", None, None)]
    ilse, nobody, old = (library.with_key(secret) for _, secret in made)
    await system.cypher("MATCH (k:ApiKey {id: $id}) REMOVE k.all_users", id=made[2][0].id)

    rights = [(await system.http.get("/v1/key", headers={"Authorization": f"Bearer {s}"})).json() for _, s in made]
    assert [(each["user_id"], each["all_users"]) for each in rights] == [("ilse", False), (None, False), (None, True)]

    # What her key does with no user named is hers, and is not left where every key can read it.
    await ilse.call("POST", "/ask", json=question | {"session_id": "asked"})
    await ilse.call("POST", "/sessions", json={"id": "made"})
    await nobody.call("POST", "/sessions", json={"id": "shared"})
    hers = await old.all("/sessions", user_id="ilse")
    assert (sorted(each["id"] for each in hers), await ilse.all("/sessions")) == (["asked", "made"], hers)
    assert [each["id"] for each in await nobody.all("/sessions")] == ["shared"]

    await revoke_key(graph, made[0][0].id)
    assert await system.cypher("MATCH (k:ApiKey {user_id: 'ilse'}) RETURN k.id") == []
