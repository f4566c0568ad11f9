"""citeloom add."""

import os
from collections import Counter
from collections.abc import Iterator
from http import HTTPStatus
from pathlib import Path
from typing import Annotated, Any

import typer

from citeloom import ApiError, Client
from citeloom_cli.options import AsJson, DataDir, Url, WorkspaceName, connect
from citeloom_cli.output import announce, progress_bar, say, say_json
from citeloom_common.file_types import READABLE_EXTENSIONS
from citeloom_common.ids import DEFAULT_WORKSPACE
from citeloom_common.settings import load_settings

Entry = dict[str, Any]
# Hidden files, and the lock files that office programs leave beside an open document.
IGNORED_PREFIXES = (".", "~$", "__MACOSX")
# Answers about one file. Any other would be the same for every file, and ends the command.
FILE_REFUSALS = (HTTPStatus.CONFLICT, HTTPStatus.REQUEST_ENTITY_TOO_LARGE, HTTPStatus.UNPROCESSABLE_ENTITY)
SUCCESSES = ("done", "queued", "processing", "skipped")


def add(
    paths: Annotated[list[Path], typer.Argument(exists=True, readable=False, help="Files, or folders to search.")],
    wait: Annotated[bool, typer.Option(help="Wait until every file has been processed.")] = True,
    workspace: WorkspaceName = DEFAULT_WORKSPACE,
    url: Url = None,
    data_dir: DataDir = None,
    as_json: AsJson = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only estimate what a language model would cost.")] = False,
    token_cap: Annotated[int | None, typer.Option(min=0, help="First set the workspace's cap on model tokens.")] = None,
) -> None:
    """Add documents. Exits with 1 if any file failed, or was read only in part."""
    entries = list({entry["path"]: entry for path in paths for entry in _find_files(path)}.values())
    wanted = [entry for entry in entries if entry["status"] == "found"]
    settings = load_settings(url=url, data_dir=data_dir)
    if dry_run:
        # The readers take seconds to import, and an upload needs none of them.
        from citeloom_cli.dry_run import show_estimate

        raise typer.Exit(0 if show_estimate(entries, settings, as_json=as_json) else 1)
    with connect(settings, workspace) as client, progress_bar() as bar:
        client.create_workspace()
        if token_cap is not None:
            client.set_token_cap(token_cap)
        for entry in bar.track(wanted, description="Uploading "):
            entry |= _upload(client, entry["path"])
        if wait:
            for entry in bar.track([entry for entry in wanted if entry["id"]], description="Processing"):
                entry |= _wait(client, entry["id"])
    _report(entries, as_json)
    if not wanted:
        announce("No documents were found there.")
    if not wanted or any(entry["status"] not in SUCCESSES for entry in entries):
        raise typer.Exit(1)


def _entry(path: Path | str, status: str, code: str = "", message: str = "") -> Entry:
    error = {"code": code, "message": message} if code else None
    return {"path": Path(path), "id": None, "status": status, "error": error, "warnings": []}


def _find_files(path: Path) -> Iterator[Entry]:
    """A file that is named is always sent. In a folder, only the types that can be read are."""
    if not path.is_dir():
        yield _entry(path, "found")
        return
    faults: list[OSError] = []
    for folder, subfolders, names in os.walk(path, onerror=faults.append):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith(IGNORED_PREFIXES))
        for name in sorted(name for name in names if not name.startswith(IGNORED_PREFIXES)):
            yield _entry(Path(folder, name), "found" if name.lower().endswith(READABLE_EXTENSIONS) else "skipped")
    for fault in faults:
        yield _entry(fault.filename, "failed", "unreadable_folder", f"{fault.strerror}.")


def _upload(client: Client, path: Path) -> Entry:
    try:
        return _outcome(client.add_document(path))
    except OSError as error:
        return _entry(path, "failed", "unreadable_file", f"{error.strerror}.")
    except ApiError as error:
        if error.status not in FILE_REFUSALS:
            raise
        return _entry(path, "failed", error.code, str(error))


def _wait(client: Client, document_id: str) -> Entry:
    try:
        return _outcome(client.wait_for(document_id))
    except ApiError as error:
        if error.code != "document_not_found":
            raise
        return {"status": "failed", "error": {"code": "deleted", "message": "It was deleted meanwhile."}}


def _outcome(document: dict[str, Any]) -> Entry:
    return {
        "id": document["id"],
        "status": "paused" if document["paused"] else document["status"],
        "error": document["error"] or document["paused"],
        "warnings": document["warnings"],
    }


def _report(entries: list[Entry], as_json: bool) -> None:
    counts = Counter(entry["status"] for entry in entries)
    if as_json:
        say_json({"items": entries, "counts": counts})
        return
    for entry in entries:
        for cause in filter(None, (entry["error"], *entry["warnings"])):
            say(f"{entry['status']}: {entry['path']}: {cause['message']}")
    if skipped := Counter(entry["path"].suffix or "no extension" for entry in entries if entry["status"] == "skipped"):
        say("Skipped by type: " + ", ".join(f"{suffix} ({count})" for suffix, count in skipped.most_common()))
    say(", ".join(f"{count} {status}" for status, count in counts.most_common()) or "Nothing to add")
