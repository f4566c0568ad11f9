"""Commands on a user's conversations, and on what the user is trying to do."""

from typing import Annotated

import typer

from citeloom import Client
from citeloom_cli.commands.memory.consolidation import RUN_COLUMNS, DryRun, show_summaries
from citeloom_cli.options import Id, User, command, group
from citeloom_cli.output import TableView, View, details, listing, report
from citeloom_domain.fields import DEFAULT_USER

app = group()
Session = Annotated[str | None, typer.Option("--session", "-s")]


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
