"""The citeloom command."""

import sys
from importlib.metadata import version
from typing import Annotated

import typer

from citeloom import ApiError
from citeloom_cli.commands import (
    add,
    analyses,
    ask,
    backup,
    chat,
    documents,
    edits,
    evaluate,
    index,
    inspect,
    keys,
    memory,
    papers,
    serve,
    sessions,
    status,
)
from citeloom_cli.output import advise, say, say_json
from citeloom_common.process.terminal import announce
from citeloom_domain.errors import CiteloomError

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(serve.serve)
app.command()(add.add)
app.command()(ask.ask)
app.command()(chat.chat)
app.command()(chat.recall)
app.command()(ask.search)
app.command()(status.status)
app.command()(status.usage)
app.command()(status.retry)
app.command()(inspect.inspect)
app.command("eval")(evaluate.evaluate)
app.command()(serve.mcp)
app.command()(serve.doctor)
app.command()(serve.worker)
app.command()(serve.migrate)
app.command()(backup.export)
app.command("import")(backup.import_)
app.command()(index.reconcile)
app.command()(index.reembed)
app.add_typer(papers.app)
app.add_typer(analyses.app)
app.add_typer(analyses.authors, name="authors")
app.add_typer(documents.app, name="documents")
app.add_typer(edits.app, name="edit")
app.add_typer(sessions.app, name="session")
app.add_typer(memory.app, name="memory")
app.add_typer(keys.app, name="keys")


def _show_version(asked: bool) -> None:
    if asked:
        say(version("citeloom"))
        raise typer.Exit


@app.callback()
def _root(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """One knowledge graph of your papers, in which every statement points to the words it came from."""


def main() -> None:
    try:
        app(prog_name="citeloom")
    except (CiteloomError, ApiError) as error:
        if "--json" in sys.argv:
            say_json({"error": {"code": error.code, "message": str(error)}})
        announce(str(error))
        advise(error.code)
        sys.exit(1)
