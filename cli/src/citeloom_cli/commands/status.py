"""citeloom status, retry and usage."""

from collections.abc import Callable
from itertools import islice
from typing import Annotated, Any

import typer

from citeloom import ApiError
from citeloom_cli.options import AsJson, DataDir, Url, WorkspaceName, connect
from citeloom_cli.output import advise, say, say_json, say_table
from citeloom_common.errors import CannotStart
from citeloom_common.settings import Settings, load_settings
from citeloom_domain.ids import DEFAULT_WORKSPACE
from citeloom_launcher.folder import describe_local_server

Report = dict[str, Any]
MAX_DEAD_LETTERS = 100
# Errors that concern one document. Any other would recur for every document, so it ends the command.
DOCUMENT_REFUSALS = ("document_not_found", "not_failed")
USAGE_COLUMNS = {
    "stage": "Stage",
    "model": "Model",
    "calls": "Calls",
    "input_tokens": "Input",
    "output_tokens": "Output",
}


def status(
    workspace: WorkspaceName = DEFAULT_WORKSPACE, url: Url = None, data_dir: DataDir = None, as_json: AsJson = False
) -> None:
    """Show a workspace's work, the local server's processes, and how to reach its Neo4j."""
    settings = load_settings(url=url, data_dir=data_dir)
    report = {"workspace": workspace, **_ask_server(settings, workspace), "local": describe_local_server(settings)}
    if as_json:
        say_json(report)
    else:
        _show_work(report)
        if report["local"]:
            _show_local(report["local"])
    if report["error"]:
        raise typer.Exit(1)


def _ask_server(settings: Settings, workspace: str) -> Report:
    try:
        with connect(settings, workspace, patience=0) as client:
            work, dead_letters = client.status(), list(islice(client.dead_letters(), MAX_DEAD_LETTERS))
            return {"url": client.url, "error": None, **work, "dead_letters": dead_letters}
    except (ApiError, CannotStart) as error:
        return {"error": {"code": error.code, "message": str(error)}}


def _show_work(report: Report) -> None:
    if report["error"]:
        say(report["error"]["message"])
        advise(report["error"]["code"])
        return
    say_table(
        [
            ("Server", report["url"]),
            ("Workspace", report["workspace"]),
            ("Documents", ", ".join(f"{count} {name}" for name, count in report["documents"].items()) or "none"),
            ("Pending", ", ".join(f"{count} at the {stage}" for stage, count in report["stages"].items()) or "nothing"),
        ]
    )
    for reason in report["pause_reasons"]:
        say(f"\nPaused: {reason['message']}")
    if letters := report["dead_letters"]:
        say(f"\nFailed: {report['failed']}. `citeloom retry` queues them again.")
        say_table(
            (each["id"], each["filename"], each["stage"], (each["error"] or {}).get("message")) for each in letters
        )


def _show_local(local: Report) -> None:
    say(f"\nData is in {local['data_dir']}, and logs in {local['logs']}")
    rows = [(p["name"], p["pid"], p["port"], "running" if p["running"] else "stopped") for p in local["processes"]]
    say_table([("Process", "Pid", "Port", "State"), *rows])
    if neo4j := local["neo4j"]:
        say("\nNeo4j, for Neo4j Desktop, cypher-shell or any driver:")
        say_table([("  Address", neo4j["url"]), ("  User", neo4j["user"]), ("  Password", neo4j["password"])])
        say(f"  cypher-shell -a {neo4j['url']} -u {neo4j['user']}")


def retry(
    ids: Annotated[list[str] | None, typer.Argument(help="Documents. With none, all failed work is retried.")] = None,
    reprocess: Annotated[
        bool, typer.Option("--reprocess", help="Run every stage again. With no ids, for every document.")
    ] = False,
    workspace: WorkspaceName = DEFAULT_WORKSPACE,
    url: Url = None,
    data_dir: DataDir = None,
    as_json: AsJson = False,
) -> None:
    """Queue failed work again. `citeloom status` lists it. Exits with 1 if any id was refused."""
    with connect(load_settings(url=url, data_dir=data_dir), workspace) as client:
        if reprocess:
            queued, refused = _queue_each(client.reprocess, ids or [item["id"] for item in client.documents()])
        else:
            queued, refused = _queue_each(client.retry, ids) if ids else (client.replay_dead_letters(), [])
    if as_json:
        say_json({"queued": queued, "refused": refused})
    else:
        for refusal in refused:
            say(f"{refusal['id']}: {refusal['message']}")
        say(f"Queued {len(queued)} again." if queued or refused else "There is nothing to retry.")
    if refused:
        raise typer.Exit(1)


def _queue_each(queue: Callable[[str], object], ids: list[str]) -> tuple[list[str], list[dict[str, str]]]:
    queued, refused = [], []
    for document_id in dict.fromkeys(ids):
        try:
            queue(document_id)
            queued.append(document_id)
        except ApiError as error:
            if error.code not in DOCUMENT_REFUSALS:
                raise
            refused.append({"id": document_id, "code": error.code, "message": str(error)})
    return queued, refused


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
    _table(report["stages"], USAGE_COLUMNS)
    _table(report.get("sources", []), {"source_id": "Document", "filename": "File"} | USAGE_COLUMNS)
    limit = "no cap" if report["token_cap"] is None else f"a cap of {report['token_cap']:,}"
    say(f"{report['input_tokens'] + report['output_tokens']:,} tokens in {report['calls']:,} calls, with {limit}.")


def _table(rows: list[dict[str, Any]], columns: dict[str, str]) -> None:
    if rows:
        say_table([list(columns.values()), *([row[name] for name in columns] for row in rows)])
        say()
