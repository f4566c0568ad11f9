"""Commands that run processes or prepare for them: serve, worker, mcp, migrate and doctor."""

import asyncio
import re
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from citeloom import AsyncClient
from citeloom_cli.options import AsJson, DataDir, Url, User, WorkspaceName, api_key, server_url
from citeloom_cli.output import say, say_json, say_table
from citeloom_common.process.priority import tune_interpreter
from citeloom_common.settings import load_settings
from citeloom_domain.fields import DEFAULT_USER
from citeloom_domain.ids import DEFAULT_WORKSPACE
from citeloom_launcher.services import NAMES, STAGES, run_named
from citeloom_launcher.signals import run_until_signal
from citeloom_tools.stores import migrate_schema, store_settings

MAX_PROCESSES = 64
Host = Annotated[str | None, typer.Option(help="The API's address. Any but loopback needs keys.")]
Port = Annotated[int | None, typer.Option(help="The API's port. The default is 8000.")]
# A host gives up on a tool after a minute, so retries stop early enough to report the cause.
RETRY_SECONDS = 10.0


def serve(
    paths: Annotated[list[Path] | None, typer.Argument(exists=True, help="Files or folders to add.")] = None,
    host: Host = None,
    port: Port = None,
    data_dir: DataDir = None,
    scale: Annotated[list[str] | None, typer.Option(metavar="STAGE=N", help="Run N processes of a stage.")] = None,
    seed: Annotated[Path | None, typer.Option(exists=True, help="Add this on a data folder's first start.")] = None,
) -> None:
    """Start the stores and every service, and run until stopped."""
    from citeloom_launcher.serve import run_server

    settings = load_settings(host=host, port=port, data_dir=data_dir)
    run_server(settings, dict(map(_parse_scale, scale or [])), paths or [], [seed] if seed else [])


def _parse_scale(text: str) -> tuple[str, int]:
    match = re.fullmatch(r"([a-z]+)=([0-9]{1,4})", text)
    if not match or match[1] not in STAGES or int(match[2]) > MAX_PROCESSES:
        message = f"{text!r} is not STAGE=N, with N up to {MAX_PROCESSES} and a stage among {', '.join(STAGES)}."
        raise typer.BadParameter(message, param_hint="--scale")
    return match[1], int(match[2])


def worker(
    name: Annotated[str, typer.Argument(help=f"One of {', '.join(NAMES)}.")],
    host: Host = None,
    port: Port = None,
    data_dir: DataDir = None,
) -> None:
    """Run one service, on the stores that the settings name or else the local server's."""
    if name not in NAMES:
        raise typer.BadParameter(f"Choose one of {', '.join(NAMES)}.", param_hint="NAME")
    settings = store_settings(data_dir, host=host, port=port)
    tune_interpreter()
    run_until_signal(run_named(name, settings))


def migrate(
    data_dir: DataDir = None,
    as_json: AsJson = False,
    wait: Annotated[bool, typer.Option("--wait", help="Wait for Neo4j if it does not answer yet.")] = False,
) -> None:
    """Bring the graph's schema up to date. Every service also does this when it starts."""
    applied, version = asyncio.run(migrate_schema(store_settings(data_dir), wait=wait))
    if as_json:
        say_json({"version": version, "applied": applied})
    else:
        say(f"The schema is at version {version}. Migrations applied: {len(applied)}.")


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


def doctor(data_dir: DataDir = None, as_json: AsJson = False) -> None:
    """Check the settings, this machine, the stores and the models. Exits with 1 if a check finds a fault."""
    from citeloom_tools.diagnosis import diagnose

    results = asyncio.run(diagnose(data_dir))
    healthy = all(result.state != "fault" for result in results)
    if as_json:
        say_json({"ok": healthy, "checks": [result._asdict() for result in results]})
    else:
        say_table((result.state, result.name, result.detail) for result in results)
    if not healthy:
        raise typer.Exit(1)
