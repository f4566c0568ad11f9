"""Options that several commands share, and the client that they lead to."""

import re
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

import typer

from citeloom import Client
from citeloom_common.errors import CannotStart
from citeloom_common.settings import Settings
from citeloom_domain.ids import WORKSPACE_NAME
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
