"""Commands on how a memory organises itself, and ages."""

from typing import Annotated, Literal

import typer

from citeloom import Client, types
from citeloom_cli.options import User, command, group
from citeloom_cli.output import Columns, TableView, View, details, listing, report
from citeloom_domain.fields import DEFAULT_USER

app = group()
Library = Annotated[bool, typer.Option("--library", help="The library's, in place of a user's.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Only count what would change.")]
RUN_COLUMNS: Columns = {
    "Id": "id",
    "Kind": "kind",
    "Status": "status",
    "Dry run": "dry_run",
    "Finished": "finished_at",
    "Cause": "error.message",
    "Counts": lambda run: [f"{name.replace('_', ' ')} {count}" for name, count in run["counts"].items() if count],
}


def show_summaries(found: list[types.Summary] | list[types.Synthesis]) -> View:
    def paragraph(summary: types.Summary) -> str:
        return "\n".join(
            (f"{summary['title']} ({summary['kind']})", *(f"  {each['text']}" for each in summary["sentences"]))
        )

    return report({"items": found}, *(map(paragraph, found) if found else ["There are none yet."]))


@command(app)
def themes(
    client: Client,
    community_id: Annotated[str | None, typer.Argument(metavar="[ID]", help="Show this one in full.")] = None,
    user: User = DEFAULT_USER,
    library: Library = False,
    level: int | None = None,
) -> View:
    """List the communities, the largest first."""
    whose, columns = None if library else user, {"Id": "id", "Level": "level", "Size": "size", "Title": "title"}
    if community_id is None:
        return listing(client.communities(whose, level=level), columns)
    found = client.community(whose, community_id)
    parts = (
        TableView("Within it", found["children"], columns),
        TableView("Members", found["members"], {"Type": "type", "Id": "id"}),
    )
    return details(
        found, columns | {"Summary": lambda c: c["summary"] and [s["text"] for s in c["summary"]["sentences"]]}, *parts
    )


@command(app)
def summaries(client: Client, user: User = DEFAULT_USER, library: Library = False, kind: str | None = None) -> View:
    """Show the summaries."""
    return show_summaries(list(client.summaries(None if library else user, kind=kind)))


@command(app)
def cycle(
    client: Client,
    kind: Annotated[Literal["daily", "weekly"], typer.Argument()],
    user: User = DEFAULT_USER,
    library: Library = False,
    dry_run: DryRun = False,
    wait: Annotated[bool, typer.Option(help="Wait for its end.")] = True,
) -> View:
    """Run a cycle of consolidation now."""
    return details(client.run_cycle(None if library else user, kind, dry_run=dry_run, wait=wait), RUN_COLUMNS)


@command(app)
def cycles(client: Client, user: User = DEFAULT_USER, library: Library = False) -> View:
    """List the cycles that have run."""
    return listing(client.cycles(None if library else user), RUN_COLUMNS)


@command(app)
def associations(client: Client, user: User = DEFAULT_USER) -> View:
    """List the concepts that go together."""
    columns = {"Weight": "weight", "Kind": "kind", "Concept": "source.phrase", "Goes with": "target.phrase"}
    return listing(client.associations(user), columns)


@command(app)
def archive(client: Client, user: User = DEFAULT_USER) -> View:
    """List what has faded."""
    return listing(
        client.archived(user), {"Id": "id", "Cycle": "cycle_id", "Kind": "kind", "Faded": "archived_at", "Text": "text"}
    )


@command(app)
def restore(
    client: Client,
    item_id: Annotated[str | None, typer.Argument(metavar="[ID]")] = None,
    cycle_id: Annotated[str | None, typer.Option("--cycle", help="All that this cycle archived.")] = None,
    user: User = DEFAULT_USER,
) -> View:
    """Bring back what has faded."""
    count = client.restore_archived(user, item_id, cycle_id=cycle_id)
    return report({"restored": count}, f"Restored: {count}.")


@command(app)
def metrics(client: Client, user: User = DEFAULT_USER) -> View:
    """Show measures of how well connected a memory is."""
    found = client.memory_metrics(user)
    return details(found, {name.replace("_", " ").capitalize(): name for name in found})
