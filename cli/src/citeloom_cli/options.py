"""Options that several commands share, and the client that they lead to."""

from pathlib import Path
from typing import Annotated

import typer

from citeloom import Client
from citeloom_cli.launcher.folder import DataFolder
from citeloom_common.errors import CannotStart
from citeloom_common.settings import Settings

DataDir = Annotated[Path | None, typer.Option("--data-dir", help="The local server's data folder.")]
Url = Annotated[str | None, typer.Option("--url", help="The server, if not the one that runs in the data folder.")]
WorkspaceName = Annotated[str, typer.Option("--workspace", "-w")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def server_url(settings: Settings) -> str:
    runtime = DataFolder(settings.data_dir).runtime()
    if settings.url or runtime.is_running:
        return settings.url or str(runtime.url)
    if "data_dir" in settings.model_fields_set:
        # Whatever answers on the default port would be another folder's server.
        raise CannotStart(f"No server is running in {settings.data_dir}. Start one with `citeloom serve`.")
    return f"http://127.0.0.1:{settings.port}"


def connect(settings: Settings, workspace: str, patience: float = 30.0) -> Client:
    key = settings.api_key.get_secret_value() if settings.api_key else None
    return Client(server_url(settings), workspace=workspace, api_key=key, patience=patience)
