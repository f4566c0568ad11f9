"""The official MCP client, over HTTP and over stdio."""

import json
import os
from base64 import b64encode
from datetime import UTC, datetime

import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from citeloom import AsyncClient
from citeloom_common.records.api_keys import create_key
from citeloom_launcher.plan import CITELOOM
from citeloom_query_api.base.tokens import count_tokens
from citeloom_query_api.http.mcp_server import library_tools
from citeloom_query_api.http.mcp_server.binding import BOUND, Binding
from tests.support.command import Shell
from tests.support.library import assert_problem
from tests.support.llm import Refusal, ScriptedModel
from tests.support.memory import Memory
from tests.support.research import FENBENCH, MARROWGATE, QUILLNET

READING = {"search_memory", "list_facts", "search_library", "ask", "read_leaderboard"}


def over_http(library, path="/mcp?user_id=ilse", key=None, mode="auto", headers=None):
    headers = (headers or {}) | ({"Authorization": f"Bearer {key}"} if key else {})
    http = httpx2.AsyncClient(headers=headers, timeout=120, trust_env=False)
    return Client(streamable_http_client(library.url + library.base + path, http_client=http), mode=mode)


async def call(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content
    assert count_tokens(result.content[0].text) <= arguments.get("token_budget", 2000)
    return json.loads(result.content[0].text)


async def refusal(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert result.is_error
    return result.content[0].text


async def facts(client, **arguments):
    return " ".join(each["text"] for each in (await call(client, "list_facts", **arguments))["items"])


async def test_an_old_message_is_dated_by_its_caller_and_memory_stays_with_its_user(library):
    async with over_http(library) as client, over_http(library, "/users/ravi/mcp", mode="legacy") as other:
        tools = (await client.list_tools()).tools
        assert {tool.name for tool in tools if tool.annotations.read_only_hint} == READING
        assert {tool.name for tool in tools} - READING == {"add_memory", "delete_fact", "add_document"}
        assert not any({"user_id", "path"} & tool.input_schema["properties"].keys() for tool in tools)

        await Shell(library).text(
            "memory", "add", "I work at Pellam Foods", "-u", "ilse", "--occurred-at", "2026-05-01"
        )
        before = datetime.now(UTC).isoformat()
        added = await call(client, "add_memory", text="I work at Dunmore Rail", occurred_at="2021-02-01T09:00:00Z")

        assert (added["status"], "Dunmore" in added["items"][0]["text"]) == ("done", True)
        now, then = await facts(client), await facts(client, valid_at="2022-01-01T00:00:00Z")
        assert ["Pellam" in now, "Dunmore" in now, "Pellam" in then, "Dunmore" in then] == [True, False, False, True]
        assert "Dunmore" not in await facts(client, known_at=before, all_times=True)
        assert "timezone" in await refusal(client, "add_memory", text="Hm.", occurred_at="2021-02-01T09:00:00")

        (fact,) = (await call(client, "list_facts"))["items"]
        assert "Pellam Foods" in fact["evidence"][0]["quote"]
        assert "Pellam" in str(await call(client, "search_memory", query="Where do I work?"))
        assert (await call(other, "search_memory", query="Pellam Foods"))["items"] == []
        assert "fact_not_found" in await refusal(other, "delete_fact", fact_id=fact["id"])

        await call(client, "delete_fact", fact_id=fact["id"], erase_messages=True)
        await library.settle()
        assert "Pellam" not in str(await call(client, "search_memory", query="Pellam Foods"))


async def test_a_connection_that_names_nobody_has_the_library_alone(library):
    await library.add("The weir at Fenwold is painted red.", "weir.txt")
    await Memory(library, "me").say("I live in Brackwater.")
    tools = {"add_memory": {"text": "I row."}, "search_memory": {"query": "live"}, "delete_fact": {"fact_id": "x"}}

    async with over_http(library, "/mcp") as client:
        for tool, arguments in (tools | {"list_facts": {}}).items():
            assert "names no user" in await refusal(client, tool, **arguments)
        assert "painted red" in str(await call(client, "search_library", query="weir"))
        assert "painted red" in str(await call(client, "ask", question="What is said about the weir?"))
    for path, headers in (("/users/me/mcp", None), ("/mcp", {"X-Citeloom-User": "me"})):
        async with over_http(library, path, headers=headers) as client:
            assert "Brackwater" in await facts(client)
    both = await library.request("POST", "/mcp?user_id=me", {"X-Citeloom-User": "ravi"}, json={})
    assert_problem(both, 422, "conflicting_users")


async def test_the_library_answers_with_evidence_within_any_budget(library):
    async with over_http(library) as client:
        await call(client, "add_document", filename="a.md", text=FENBENCH.text, wait=False)
        await call(client, "add_document", filename="b.md", content_base64=b64encode(QUILLNET.text.encode()).decode())
        added = await call(client, "add_document", filename="c.md", text=MARROWGATE.text)
        await library.settle()

        assert (added["status"], added["title"]) == ("done", MARROWGATE.title)
        board = await call(client, "read_leaderboard", dataset="FenBench")
        assert [(row["method"], row["value"]) for row in board["items"]][:2] == [("Marrowgate", 64), ("Quillnet", 61.2)]
        assert board["items"][0]["evidence"][0]["title"] == MARROWGATE.title
        answer = await call(client, "ask", question="What does Marrowgate build on?")
        assert any("extends Quillnet" in each["quote"] for item in answer["items"] for each in item.get("evidence", ()))

        found = [await call(client, "search_library", query="gated reader", token_budget=n) for n in (200, 5000)]
        assert 0 < len(found[0]["items"]) < len(found[1]["items"]) == len(found[0]["items"]) + found[0]["left_out"]
        assert (found[0]["items"][0]["title"], found[0]["items"][0]["page"]) == (MARROWGATE.title, 1)
        assert (await call(client, "read_leaderboard", dataset="FenBench", token_budget=200))["items"]

        assert "dataset_not_found" in await refusal(client, "read_leaderboard", dataset="Nothing")
        assert "decoded" in await refusal(client, "add_document", filename="a.pdf", content_base64="%%")
        empty = await call(client, "add_document", filename="a.pdf", text="")
        assert (empty["status"], empty["error"]["code"]) == ("failed", "empty_file")


async def test_over_stdio_it_has_the_keys_rights_and_reads_only_documents_from_the_disk(system, library, tmp_path):
    for name in ("paper.md", "id_rsa"):
        (tmp_path / name).write_text(QUILLNET.text)
    keys = [await create_key(system.stores.graph, library.name, each, "", user_id="ilse") for each in ("write", "read")]
    (_, write), (_, read) = keys
    arguments = [*map(str, CITELOOM[1:]), "mcp", "--url", library.url, "-w", library.name, "--user", "ilse"]
    command = StdioServerParameters(
        command=str(CITELOOM[0]), args=arguments, env=os.environ | {"CITELOOM_API_KEY": write}
    )

    async with Client(command) as client:
        assert (await call(client, "add_document", path=str(tmp_path / "paper.md")))["title"] == QUILLNET.title
        assert "Only files of these types" in await refusal(client, "add_document", path=str(tmp_path / "id_rsa"))
        assert "No such file" in await refusal(client, "add_document", path=str(tmp_path / "gone.pdf"))
        await call(client, "add_memory", text="I live in Brackwater.")

    async with over_http(library, "/mcp", key=read) as client:
        assert "Brackwater" in await facts(client)
        assert "read_only_key" in await refusal(client, "add_memory", text="I fish.")
    # A key for the library alone can ask, though stdio always has a user.
    _, key = await create_key(system.stores.graph, library.name, "read", "")
    async with AsyncClient(library.url, workspace=library.name, api_key=key) as api:
        BOUND.set(Binding(api, "me"))
        assert "Quillnet" in str(await library_tools.ask("What is Quillnet?"))
    assert_problem(await library.with_key("clk_forged").request("POST", "/mcp", json={}), 401, "invalid_key")
    foreign = await library.request("POST", "/mcp", json={}, headers={"Origin": "https://example.org"})
    assert_problem(foreign, 403, "foreign_origin")


async def test_a_write_that_is_stuck_says_why_and_is_retried_by_its_id(system):
    text = "My bicycle is a green Tarnwell"
    with ScriptedModel(lambda name, data: {"facts": []}) as model:
        system.configure(max_attempts=2, **model.settings())
        await system.start()
        library = await system.workspace("lab")
        async with over_http(library) as client:
            model.refusal = Refusal(500, "The model is on fire.", retry_after=0)
            stuck = await call(client, "add_memory", text=text, id="bicycle")
            model.refusal = None
            later = [await call(client, "add_memory", text=text, id="bicycle") for _ in range(2)]

    assert (stuck["status"], "on fire" in stuck["error"]["message"]) == ("failed", True)
    assert [each["status"] for each in later] == ["done", "done"]
    assert (await Memory(library, "ilse").fact("Tarnwell"))["episode_ids"] == ["bicycle"]
