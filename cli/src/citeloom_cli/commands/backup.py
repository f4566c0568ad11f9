"""citeloom export and citeloom import. These go straight to the stores, and need no API."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated

import typer

from citeloom_cli.options import AsJson, DataDir, WorkspaceName, require_workspace_name
from citeloom_cli.output import announce, say, say_json
from citeloom_common.settings import MEGABYTE
from citeloom_domain.errors import CiteloomError
from citeloom_domain.ids import DEFAULT_WORKSPACE
from citeloom_tools.direct import direct_settings, on_stores

if TYPE_CHECKING:
    from citeloom_tools.archive.manifest import Counts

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
    from citeloom_tools.archive.exporting import export_to_file, export_to_stream

    require_workspace_name(workspace)
    settings, path = direct_settings(data_dir), Path(file)
    if file == STREAM:
        if sys.stdout.isatty():
            raise typer.BadParameter("An archive is not text. Send it to a file or a pipe.", param_hint="FILE")
        done = on_stores(settings, lambda stores: export_to_stream(stores, settings, workspace, sys.stdout.buffer))
    elif not path.parent.is_dir() or (path.exists() and not path.is_file()):
        raise typer.BadParameter(f"{file} is not a file in a folder that exists.", param_hint="FILE")
    else:
        done = on_stores(settings, lambda stores: export_to_file(stores, settings, workspace, path))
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
    from citeloom_tools.archive.importing import import_archive
    from citeloom_tools.archive.verifying import verify

    if workspace is not None:
        require_workspace_name(workspace)
    settings = direct_settings(data_dir)
    with _opened(file, settings.max_archive_mb) as source:
        archive = verify(source, settings.max_archive_mb)
        done = on_stores(settings, lambda stores: import_archive(stores, settings, archive, workspace))
    if as_json:
        say_json(done.model_dump())
        return
    say(OUTCOMES[done.outcome].format(workspace=done.workspace, contents=_worded(done.counts)))
    if done.vectors_embedded:
        say(f"Vectors that were made with this install's model: {done.vectors_embedded:,}.")
    if done.counts.unfinished and done.outcome != "unchanged":
        say(f"Jobs that were unfinished, and now go on: {done.counts.unfinished:,}.")
    _warn(done.warnings)


@contextmanager
def _opened(file: str, limit_mb: int) -> Iterator[IO[bytes]]:
    """An archive is read twice, so one from a pipe is kept in a temporary file."""
    from citeloom_tools.archive.container import require_within

    with ExitStack() as stack:
        try:
            source: IO[bytes] = sys.stdin.buffer if file == STREAM else stack.enter_context(Path(file).open("rb"))
            if not source.seekable():
                pipe, source = source, stack.enter_context(tempfile.TemporaryFile())
                while piece := pipe.read(MEGABYTE):
                    source.write(piece)
                    require_within(source.tell(), limit_mb)
        except OSError as error:
            raise CiteloomError(f"The archive cannot be read: {error}", code="archive_unreadable") from error
        yield source


def _worded(counts: "Counts") -> str:
    shown = counts.model_dump(exclude={"unfinished", "erasures"})
    return ", ".join(f"{count:,} {name.removesuffix('s') if count == 1 else name}" for name, count in shown.items())


def _warn(warnings: list[str]) -> None:
    for warning in warnings:
        announce(warning)
