"""citeloom reconcile and reembed. They go straight to the stores, and the services keep running."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from citeloom_cli.options import AsJson, DataDir
from citeloom_cli.output import say, say_json
from citeloom_common.process.terminal import tally
from citeloom_tools.stores import run_on_stores, store_settings

if TYPE_CHECKING:
    from citeloom_tools.index.repair import Progress


def reconcile(
    workspace: Annotated[str | None, typer.Option("--workspace", "-w", help="Only this one.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Change nothing, and exit with 1 if they differ.")] = False,
    data_dir: DataDir = None,
    as_json: AsJson = False,
) -> None:
    """Make the vector index agree with Neo4j: embed what it lacks, and remove what is stale."""
    from citeloom_tools.index import repair

    settings = store_settings(data_dir)
    with _progress() as progress:
        counts = run_on_stores(
            settings,
            lambda stores: repair.reconcile(stores, settings, workspace=workspace, dry_run=dry_run, progress=progress),
        )
    if as_json:
        say_json(asdict(counts) | {"dry_run": dry_run})
    elif not counts.changes:
        say("The index agrees with the graph.")
    elif dry_run:
        say(f"Vectors missing: {counts.added}. Stale: {counts.removed}. Nothing was changed.")
    else:
        say(f"Vectors added: {counts.added}. Removed: {counts.removed}.")
    if dry_run and counts.changes:
        raise typer.Exit(1)


def reembed(
    cancel: Annotated[bool, typer.Option("--cancel", help="Give up an unfinished re-embed.")] = False,
    data_dir: DataDir = None,
    as_json: AsJson = False,
) -> None:
    """Move the index to the embedding model that the settings name. If it is stopped, run it again."""
    from citeloom_tools.index.reembed import cancel_reembed, switch_model

    settings = store_settings(data_dir)
    if cancel:
        target = run_on_stores(settings, cancel_reembed)
        if as_json:
            say_json({"cancelled": target and target.model})
        else:
            say(f"Gave up the re-embed to {target.model}." if target else "No re-embed is unfinished.")
        return
    with _progress() as progress:
        outcome = run_on_stores(settings, lambda stores: switch_model(stores, settings, progress))
    if as_json:
        say_json(asdict(outcome))
    elif outcome.changed:
        say(f"The index now has {outcome.model}. Vectors embedded: {outcome.embedded}.")
        say("Restart any service whose settings still name the earlier model.")
    else:
        say(f"The index has {outcome.model} already. To change it, set CITELOOM_EMBEDDING_MODEL.")


@contextmanager
def _progress() -> "Iterator[Progress]":
    with tally() as show:
        yield lambda counts: show(f"Sources checked: {counts.sources}. Vectors missing so far: {counts.added}.")
