"""citeloom usage."""

from typing import Annotated, Any

import typer

from citeloom_cli.options import AsJson, DataDir, Url, WorkspaceName, connect
from citeloom_cli.output import say, say_json, say_table
from citeloom_common.settings import load_settings
from citeloom_domain.ids import DEFAULT_WORKSPACE

COLUMNS = {"stage": "Stage", "model": "Model", "calls": "Calls", "input_tokens": "Input", "output_tokens": "Output"}


def usage(
    cap: Annotated[int | None, typer.Option(min=0, help="Set the most tokens that the workspace may spend.")] = None,
    default_cap: Annotated[bool, typer.Option("--default-cap", help="Go back to the server's setting.")] = False,
    sources: Annotated[bool, typer.Option("--sources", help="Show what each document has cost.")] = False,
    workspace: WorkspaceName = DEFAULT_WORKSPACE,
    url: Url = None,
    data_dir: DataDir = None,
    as_json: AsJson = False,
) -> None:
    """Show the tokens that language models have been paid for, and set the cap."""
    if default_cap and cap is not None:
        raise typer.BadParameter("give either this or --default-cap.", param_hint="--cap")
    with connect(load_settings(url=url, data_dir=data_dir), workspace) as client:
        report: dict[str, Any] = dict(client.set_token_cap(cap) if default_cap or cap is not None else client.usage())
        if sources:
            names = {document["id"]: document["filename"] for document in client.documents()}
            report["sources"] = [{**row, "filename": names.get(row["source_id"])} for row in client.usage_by_source()]
    if as_json:
        say_json(report)
        return
    _table(report["stages"], COLUMNS)
    _table(report.get("sources", []), {"source_id": "Document", "filename": "File"} | COLUMNS)
    limit = "no cap" if report["token_cap"] is None else f"a cap of {report['token_cap']:,}"
    say(f"{report['input_tokens'] + report['output_tokens']:,} tokens in {report['calls']:,} calls, with {limit}.")


def _table(rows: list[dict[str, Any]], columns: dict[str, str]) -> None:
    if rows:
        say_table([list(columns.values()), *([row[name] for name in columns] for row in rows)])
        say()
