"""citeloom mcp."""

import asyncio
from contextlib import suppress

from citeloom import AsyncClient
from citeloom_cli.options import DataDir, Url, User, WorkspaceName, api_key, server_url
from citeloom_common.settings import load_settings
from citeloom_domain.fields import DEFAULT_USER
from citeloom_domain.ids import DEFAULT_WORKSPACE

# A host gives up on a tool after a minute, so retries stop early enough to report the cause.
RETRY_SECONDS = 10.0


def mcp(
    user: User = DEFAULT_USER, workspace: WorkspaceName = DEFAULT_WORKSPACE, url: Url = None, data_dir: DataDir = None
) -> None:
    """Serve the MCP tools on standard input and output, for a host that starts this command."""
    from citeloom_query_api.mcp_stdio import serve_stdio

    settings = load_settings(url=url, data_dir=data_dir)
    client = AsyncClient(
        server_url(settings),
        workspace=workspace,
        api_key=api_key(settings),
        patience=RETRY_SECONDS,
        rate_limit_patience=RETRY_SECONDS,
    )
    with suppress(KeyboardInterrupt):
        asyncio.run(serve_stdio(client, user))
