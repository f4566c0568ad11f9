"""Turns a function that calls the API into a command, with the options that all such commands share."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any

import typer

from citeloom_cli.options import AsJson, DataDir, Url, WorkspaceName, connect
from citeloom_cli.output import say_json
from citeloom_cli.views import View
from citeloom_common.settings import load_settings
from citeloom_domain.ids import DEFAULT_WORKSPACE

Call = Callable[..., View]
SHARED = (
    ("workspace", WorkspaceName, DEFAULT_WORKSPACE),
    ("url", Url, None),
    ("data_dir", DataDir, None),
    ("as_json", AsJson, False),
)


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
