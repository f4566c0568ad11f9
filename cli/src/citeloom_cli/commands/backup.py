"""citeloom export and citeloom import. These go straight to the stores, and need no API."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from citeloom_cli.options import AsJson, DataDir, WorkspaceName, require_workspace_name
from citeloom_cli.output import say, say_json
from citeloom_common.process.terminal import announce
from citeloom_domain.ids import DEFAULT_WORKSPACE
from citeloom_tools.stores import run_on_stores, store_settings

if TYPE_CHECKING:
    from citeloom_tools.archive.manifest import ArchiveCounts

STREAM = "-"
OUTCOMES = {
    "imported": "Imported {workspace}: {contents}.",
    "resumed": "Finished the import of {workspace}: {contents}.",
    "unchanged": "This archive has already been imported as {workspace}. Nothing was added.",
}


def export(
    file: Annotated[str, typer.Argument(help="The archive to write, or - for standard output.")],
    workspace: WorkspaceName = DEFAULT_WORKSPACE,
    data_dir: DataDir = None,
    as_json: AsJson = False,
) -> None:
    """Write a workspace to one archive. Changes to it wait while its graph is read."""
    from citeloom_tools.archive.exporter import export_to_file, export_to_stream

    require_workspace_name(workspace)
    settings, path = store_settings(data_dir), Path(file)
    if file == STREAM:
        if sys.stdout.isatty():
            raise typer.BadParameter("An archive is not text. Send it to a file or a pipe.", param_hint="FILE")
        done = run_on_stores(settings, lambda stores: export_to_stream(stores, settings, workspace, sys.stdout.buffer))
    elif not path.parent.is_dir() or (path.exists() and not path.is_file()):
        raise typer.BadParameter(f"{file} is not a file in a folder that exists.", param_hint="FILE")
    else:
        done = run_on_stores(settings, lambda stores: export_to_file(stores, settings, workspace, path))
    # Standard output may be the archive.
    report = announce if file == STREAM else say
    if as_json:
        report(done.model_dump_json(indent=2))
    else:
        report(f"Exported {workspace}: {_worded(done.counts)}. Changes waited for {done.still_seconds:.1f} s.")
        _warn(done.warnings)


def import_(
    file: Annotated[str, typer.Argument(help="The archive to read, or - for standard input.")],
    workspace: Annotated[
        str | None, typer.Option("--workspace", "-w", help="By default, its name in the archive.")
    ] = None,
    data_dir: DataDir = None,
    as_json: AsJson = False,
) -> None:
    """Make a workspace of an archive, with no parsing and no language model. Run it again if it is interrupted."""
    from citeloom_tools.archive.container import open_seekable
    from citeloom_tools.archive.importer import import_archive
    from citeloom_tools.archive.verifier import verify

    if workspace is not None:
        require_workspace_name(workspace)
    settings = store_settings(data_dir)
    with open_seekable(None if file == STREAM else Path(file), settings.max_archive_mb) as source:
        archive = verify(source, settings.max_archive_mb)
        done = run_on_stores(settings, lambda stores: import_archive(stores, settings, archive, workspace))
    if as_json:
        say_json(done.model_dump())
        return
    say(OUTCOMES[done.outcome].format(workspace=done.workspace, contents=_worded(done.counts)))
    if done.vectors_embedded:
        say(f"Vectors that were made with this install's model: {done.vectors_embedded:,}.")
    if done.counts.unfinished and done.outcome != "unchanged":
        say(f"Jobs that were unfinished, and now go on: {done.counts.unfinished:,}.")
    _warn(done.warnings)


def _worded(counts: "ArchiveCounts") -> str:
    shown = counts.model_dump(exclude={"unfinished", "erasures"})
    return ", ".join(f"{count:,} {name.removesuffix('s') if count == 1 else name}" for name, count in shown.items())


def _warn(warnings: list[str]) -> None:
    for warning in warnings:
        announce(warning)
