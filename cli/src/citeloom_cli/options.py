"""Options that several commands share, the client that they lead to, and the decorator for a command on the API."""

import inspect
import re
from collections.abc import Callable
from datetime import datetime
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from citeloom import Client
from citeloom_cli.output import View, say_json
from citeloom_common.errors import CannotStart
from citeloom_common.settings import Settings, load_settings
from citeloom_domain.ids import DEFAULT_WORKSPACE, WORKSPACE_NAME
from citeloom_launcher.folder import DataFolder
from citeloom_tools.chat_history.times import parse_time

DataDir = Annotated[Path | None, typer.Option("--data-dir", help="The local server's data folder.")]
Url = Annotated[str | None, typer.Option("--url", help="The server, if not the one that runs in the data folder.")]
WorkspaceName = Annotated[str, typer.Option("--workspace", "-w")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Output = Annotated[Path | None, typer.Option("--output", "-o", dir_okay=False, help="Write it to this file.")]
Collections = Annotated[
    list[str] | None, typer.Option("--collection", help="Only in this collection, or any of these.")
]
Tags = Annotated[list[str] | None, typer.Option("--tag", help="Only with this tag, or all of these.")]
User = Annotated[str, typer.Option("--user", "-u", help="Whose memory is meant.")]
Id = Annotated[str, typer.Argument(metavar="ID")]
Pinned = Annotated[bool | None, typer.Option("--pin/--unpin", help="What is pinned never fades.")]
Call = Callable[..., View]
SHARED = (
    ("workspace", WorkspaceName, DEFAULT_WORKSPACE),
    ("url", Url, None),
    ("data_dir", DataDir, None),
    ("as_json", AsJson, False),
)


def require_workspace_name(workspace: str) -> None:
    if not re.fullmatch(WORKSPACE_NAME, workspace):
        raise typer.BadParameter(f"{workspace!r} cannot be a workspace's name.", param_hint="--workspace")


def server_url(settings: Settings) -> str:
    runtime = DataFolder(settings.data_dir).runtime()
    if settings.url or runtime.is_running:
        return settings.url or str(runtime.url)
    if "data_dir" in settings.model_fields_set:
        # Whatever answers on the default port would be another folder's server.
        raise CannotStart(f"No server is running in {settings.data_dir}. Start one with `citeloom serve`.")
    return f"http://127.0.0.1:{settings.port}"


def connect(settings: Settings, workspace: str, patience: float = 30.0) -> Client:
    return Client(server_url(settings), workspace=workspace, api_key=api_key(settings), patience=patience)


def api_key(settings: Settings) -> str | None:
    return settings.api_key.get_secret_value() if settings.api_key else None


def _local_time(text: str) -> datetime:
    """One with no offset is in this computer's zone, as it was on that day."""
    try:
        moment = parse_time(text)
        return moment if moment.tzinfo else moment.astimezone()
    except (ValueError, OverflowError) as error:
        raise typer.BadParameter(str(error)) from None


def time_option(description: str, *names: str) -> Any:
    return typer.Option(*names, parser=_local_time, metavar="TIME", help=description)


def group(description: str = "") -> typer.Typer:
    """With no description, its commands stand among those of the group that it is added to."""
    return typer.Typer(help=description or None, no_args_is_help=True, rich_markup_mode=None)


def command(app: typer.Typer, name: str | None = None) -> Callable[[Call], Call]:
    """The function's first parameter is given a Client, and the others are the command's own."""

    def register(call: Call) -> Call:
        @wraps(call)
        def run(*, workspace: str, url: str | None, data_dir: Any, as_json: bool, **arguments: Any) -> None:
            with connect(load_settings(url=url, data_dir=data_dir), workspace) as client:
                shown = call(client, **arguments)
            if as_json:
                say_json(shown.data)
            else:
                shown.print_text()

        own = list(inspect.signature(call).parameters.values())[1:]
        shared = [inspect.Parameter(n, inspect.Parameter.KEYWORD_ONLY, annotation=t, default=d) for n, t, d in SHARED]
        run.__signature__ = inspect.Signature([*own, *shared])  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in (*own, *shared)}
        app.command(name)(run)
        return call

    return register
