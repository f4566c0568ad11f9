"""citeloom add."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from citeloom_cli.options import AsJson, DataDir, Url, WorkspaceName, connect
from citeloom_cli.output import say, say_json, say_table
from citeloom_common.process.terminal import announce
from citeloom_common.settings import Settings, load_settings
from citeloom_domain.ids import DEFAULT_WORKSPACE

if TYPE_CHECKING:
    from citeloom_tools.uploads.plan import ReportLine

SUCCESSES = ("done", "queued", "processing", "skipped", "no_file")
LOOSE_ENTRIES_NAMED = 10


def add(
    paths: Annotated[
        list[Path],
        typer.Argument(exists=True, readable=False, help="Files, folders, or a BibTeX, RIS or CSL-JSON export."),
    ],
    wait: Annotated[bool, typer.Option(help="Wait until every file has been processed.")] = True,
    workspace: WorkspaceName = DEFAULT_WORKSPACE,
    url: Url = None,
    data_dir: DataDir = None,
    as_json: AsJson = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only estimate what a language model would cost.")] = False,
    token_cap: Annotated[int | None, typer.Option(min=0, help="First set the workspace's cap on model tokens.")] = None,
    collection: Annotated[list[str] | None, typer.Option(help="Also put each document in this collection.")] = None,
    tag: Annotated[list[str] | None, typer.Option(help="Also give each document this tag.")] = None,
) -> None:
    """Add documents, or a reference manager's library. Exits with 1 if any file failed, or was read only in part."""
    # The formats' libraries would slow every other command down.
    from citeloom_tools.uploads.plan import make_plan
    from citeloom_tools.uploads.uploader import Uploader

    plan, settings = make_plan(paths), load_settings(url=url, data_dir=data_dir)
    if dry_run:
        raise typer.Exit(0 if _show_estimate(plan.lines, settings, as_json=as_json) else 1)
    has_files, is_library = any(line["status"] == "found" for line in plan.lines), bool(plan.entries or plan.loose)
    with connect(settings, workspace) as client:
        client.create_workspace()
        if token_cap is not None:
            client.set_token_cap(token_cap)
        Uploader(client, {"collections": collection or [], "tags": tag or []}, wait).send(plan)
    _report(plan.lines, as_json, is_library=is_library)
    if is_empty := not (has_files or any(line["id"] for line in plan.lines)):
        announce("No documents were found there.")
    if is_empty or any(line["status"] not in SUCCESSES for line in plan.lines):
        raise typer.Exit(1)


def _report(lines: "list[ReportLine]", as_json: bool, *, is_library: bool) -> None:
    counts = Counter(line["status"] for line in lines)
    if as_json:
        say_json({"items": lines, "counts": counts})
        return
    for line in lines:
        for cause in filter(None, (line["error"], *line["warnings"])):
            say(f"{line['status']}: {line['path']}: {cause['message']}")
    if skipped := Counter(line["path"].suffix or "no extension" for line in lines if line["status"] == "skipped"):
        say("Skipped by type: " + ", ".join(f"{suffix} ({count})" for suffix, count in skipped.most_common()))
    if loose := [line["entry"] for line in lines if line["status"] == "no_file"]:
        more = f" and {len(loose) - LOOSE_ENTRIES_NAMED} more" if len(loose) > LOOSE_ENTRIES_NAMED else ""
        say(f"These have no file, and match no paper of the library: {', '.join(loose[:LOOSE_ENTRIES_NAMED])}{more}.")
        say("Export with the files, or name the folder that has them too.")
    if is_library:
        sent = Counter(what for line in lines for what in line["sent"])
        say(f"Files sent: {sent['file']}. Entries sent: {sent['entry']}.")
    say(
        ", ".join(f"{n} {status.replace('no_file', 'with no file')}" for status, n in counts.most_common())
        or "Nothing to add"
    )


def _show_estimate(lines: "list[ReportLine]", settings: Settings, *, as_json: bool) -> bool:
    """Returns whether there were any files, and all could be read."""
    # The readers take seconds to import, and an upload needs none of them.
    from citeloom_tools.uploads.estimate import estimate_files

    total = estimate_files(lines, settings)
    estimated = [line for line in lines if line["status"] == "estimated"]
    failed = [line for line in lines if line["error"]]
    if as_json:
        say_json({"items": lines, "total": total})
    else:
        rows = [[each["path"], *(each[field] for field in total)] for each in (*estimated, total | {"path": "In all"})]
        say_table([["File", "Requests", "Input tokens", "Output tokens", "Tokens"], *rows])
        for line in failed:
            say(f"failed: {line['path']}: {line['error']['message']}")
        say("These are estimates. Nothing was uploaded, and no model was called.")
    if not estimated:
        announce("No readable documents were found there.")
    elif not settings.has_model:
        announce("No language model is configured here. A server that has none spends nothing.")
    return bool(estimated) and not failed
