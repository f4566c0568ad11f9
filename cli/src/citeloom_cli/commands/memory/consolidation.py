"""Commands on a user's conversations and intents, and on how a memory organises itself and ages."""

from typing import Annotated, Literal

import typer

from citeloom import Client, types
from citeloom_cli.options import Id, User, command, group
from citeloom_cli.output import Columns, TableView, View, details, listing, report
from citeloom_domain.fields import DEFAULT_USER

app = group()
Session = Annotated[str | None, typer.Option("--session", "-s")]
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


@command(app)
def syntheses(client: Client, user: User = DEFAULT_USER, session: Session = None) -> View:
    """Show the synthesis of each stretch of conversation."""
    return show_summaries(list(client.syntheses(user, session_id=session)))


@command(app)
def working(client: Client, user: User = DEFAULT_USER, session: Session = None) -> View:
    """Show what is in focus now."""
    found = client.working_memory(user, session_id=session)
    table = TableView("In focus", found["items"], {"Weight": "weight", "Kind": "kind", "Name": "name"})
    return report(found, table if found["items"] else "Nothing is in focus.")


@command(app)
def conversations(client: Client, user: User = DEFAULT_USER, state: str | None = None) -> View:
    """List the conversations."""
    columns = {"Id": "id", "State": "state", "Turns": "turns", "Last turn": "last_turn_at", "Title": "summary.title"}
    return listing(client.memory_sessions(user, state=state), columns)


@command(app)
def end_conversation(client: Client, session_id: Id, user: User = DEFAULT_USER, dry_run: DryRun = False) -> View:
    """End a conversation now, and have it summarised."""
    return details(client.end_memory_session(user, session_id, dry_run=dry_run, wait=True), RUN_COLUMNS)


@command(app)
def clear_buffer(client: Client, session_id: Id, user: User = DEFAULT_USER) -> View:
    """Erase the turns of a read-only chat."""
    client.clear_chat_buffer(user, session_id)
    return report({"cleared": session_id}, "Erased.")


@command(app)
def intents(client: Client, user: User = DEFAULT_USER, status: str | None = None) -> View:
    """List what the user is trying to do."""
    return listing(
        client.intents(user, status=status), {"Id": "id", "Status": "status", "Touched": "touched_at", "Intent": "text"}
    )


@command(app)
def set_intent(client: Client, intent_id: Id, status: str, user: User = DEFAULT_USER) -> View:
    """Set an intent's status, such as active or suspended."""
    return details(client.change_intent(user, intent_id, status), {"Intent": "text", "Status": "status"})


@command(app)
def delete_intent(client: Client, intent_id: Id, user: User = DEFAULT_USER) -> View:
    """Delete an intent."""
    client.delete_intent(user, intent_id)
    return report({"deleted": intent_id}, "Deleted.")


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
