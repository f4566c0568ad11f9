"""The tools, put together on the official SDK."""

import inspect
import logging
from collections.abc import Awaitable, Callable
from functools import cache, wraps
from importlib.metadata import version
from typing import Any

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.server.transport_security import TransportSecuritySettings
from mcp.types import CallToolResult, TextContent, ToolAnnotations
from starlette.types import Receive, Scope, Send

from citeloom import ApiError
from citeloom_domain.fields import NOBODY
from citeloom_query_api.base.tokens import load_tokenizer
from citeloom_query_api.http.mcp_server import library_tools, memory_tools
from citeloom_query_api.http.mcp_server.binding import BOUND, Binding
from citeloom_query_api.http.mcp_server.budget import Json, as_text

INSTRUCTIONS = (
    "Citeloom is the user's long-term memory and their library of papers. Search memory before you answer anything "
    "that may depend on earlier conversations, and add what the user tells you about themselves. When you use the "
    "library, give the title and page from the evidence."
)
NO_USER = (
    "This connection names no user, so it has the library alone and no memory. Whoever set it up can name one, in the "
    "address, as /users/USER/mcp, or in the header X-Citeloom-User. (user_required)"
)
READS = ToolAnnotations(read_only_hint=True, open_world_hint=False)
ADDS = ToolAnnotations(read_only_hint=False, destructive_hint=False, open_world_hint=False)
DELETES = ToolAnnotations(read_only_hint=False, destructive_hint=True, idempotent_hint=True, open_world_hint=False)
Tool = Callable[..., Awaitable[Json]]


@cache
def build_server(*, is_local: bool) -> MCPServer:
    """Only a local one reads files by their path. Over HTTP that would be the server's own disk."""
    # It logs each request's start and end.
    logging.getLogger("mcp").setLevel(logging.WARNING)
    load_tokenizer()
    server = MCPServer(
        "citeloom", instructions=INSTRUCTIONS, version=version("citeloom"), log_level=None, subscriptions=False
    )
    tools: dict[str, tuple[Tool, ToolAnnotations]] = {
        "add_memory": (memory_tools.add_memory, ADDS),
        "search_memory": (memory_tools.search_memory, READS),
        "list_facts": (memory_tools.list_facts, READS),
        "delete_fact": (memory_tools.delete_fact, DELETES),
        "add_document": (library_tools.add_local_document if is_local else library_tools.add_sent_document, ADDS),
        "search_library": (library_tools.search_library, READS),
        "ask": (library_tools.ask, READS),
        "read_leaderboard": (library_tools.read_leaderboard, READS),
    }
    for name, (tool, annotations) in tools.items():
        description = " ".join((inspect.getdoc(tool) or "").split())
        server.add_tool(_served(tool), name, description=description, annotations=annotations, structured_output=False)
    return server


def _served(tool: Tool) -> Callable[..., Awaitable[CallToolResult]]:
    """The SDK would indent the JSON, past the budget, and hide the cause of an error that is not its own."""

    @wraps(tool)
    async def served(**arguments: Any) -> CallToolResult:
        if inspect.getmodule(tool) is memory_tools and BOUND.get().user_id == NOBODY:
            raise ToolError(NO_USER)
        try:
            result = await tool(**arguments)
        except ApiError as error:
            raise ToolError(f"{error} ({error.code})") from None
        return CallToolResult(content=[TextContent(type="text", text=as_text(result))], structured_content=result)

    return served


async def serve_request(binding: Binding, most_bytes: int, scope: Scope, receive: Receive, send: Send) -> None:
    """Nothing is kept between requests, so any replica can take the next."""
    server = build_server(is_local=False)
    # The API has checked the Host and the Origin by its own settings.
    unchecked = TransportSecuritySettings(enable_dns_rebinding_protection=False)
    server.streamable_http_app(
        json_response=True, stateless_http=True, transport_security=unchecked, max_request_body_size=most_bytes
    )
    # That call has made a new one, which runs once.
    manager = server.session_manager
    with_binding = BOUND.set(binding)
    try:
        async with binding.client, manager.run():
            await manager.handle_request(scope, receive, send)
    finally:
        BOUND.reset(with_binding)
