"""The MCP tools on standard input and output: the API's public module for `citeloom mcp`."""

from citeloom import AsyncClient
from citeloom_query_api.http.mcp_server.binding import BOUND, Binding
from citeloom_query_api.http.mcp_server.server import build_server


async def serve_stdio(client: AsyncClient, user_id: str) -> None:
    BOUND.set(Binding(client, user_id))
    async with client:
        await build_server(is_local=True).run_stdio_async()
