"""Commands on episodes."""

from collections import Counter
from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal

import typer

from citeloom import Client, types
from citeloom_cli.options import Id, Pinned, User, command, group, time_option
from citeloom_cli.output import TableView, View, details, listing, report
from citeloom_domain.errors import BadInput
from citeloom_domain.fields import DEFAULT_USER
from citeloom_tools.chat_history.sender import require_read, send_episodes, with_stored_ids
from citeloom_tools.chat_history.times import zone_named

app = group()
Session = Annotated[str | None, typer.Option("--session", "-s", help="The conversation.")]
Speaker = Annotated[str | None, typer.Option(help='Who "I" is.')]
OccurredAt = Annotated[datetime | None, time_option("When it was said.")]
Wait = Annotated[bool, typer.Option(help="Wait until it has been read.")]
MAX_HISTORY_MB = 500
FAULTS_NAMED = 10
# Each is a request, and a JSON record may give thousands.
FACTS_SHOWN = 100


@command(app)
def add(
    client: Client,
    text: Annotated[list[str], typer.Argument(help="What was said.")],
    user: User = DEFAULT_USER,
    session: Session = None,
    speaker: Speaker = None,
    occurred_at: OccurredAt = None,
    role: Literal["user", "assistant", "system", "tool"] = "user",
    kind: Literal["message", "text", "json"] = "message",
    title: str | None = None,
    episode_id: Annotated[str | None, typer.Option("--id", help="Sending an id again adds nothing.")] = None,
    wait: Wait = True,
) -> View:
    """Remember a message, and show the facts that were read from it."""
    client.create_workspace()
    fields = {"session_id": session, "speaker": speaker, "role": role, "kind": kind, "title": title, "id": episode_id}
    moment = occurred_at or datetime.now().astimezone()
    receipt = client.add_episode(user, " ".join(text), wait=wait, occurred_at=moment, **fields)
    require_read([receipt])
    return _shown(client, client.episode(user, receipt["id"]))


def _shown(client: Client, episode: types.Episode) -> View:
    facts = [client.fact(episode["user_id"], fact_id) for fact_id in episode["fact_ids"][:FACTS_SHOWN]]
    more = len(episode["fact_ids"]) - len(facts)
    columns = {"Id": "id", "Status": "status", "Cause": "error.message", "Said": "occurred_at", "Session": "session_id"}
    columns |= {"Speaker": "speaker", "Text": "text", "Pinned": "pinned", "No facts": "skipped.message"}
    return details(
        episode,
        columns,
        TableView("Warnings", episode["warnings"], {"Code": "code", "Message": "message"}),
        TableView("Facts", facts, {"Id": "id", "Fact": "text"}),
        f"And {more:,} more, which `citeloom memory facts` lists." if more else None,
    )


@command(app, "import")
def import_history(
    client: Client,
    path: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="Chat transcripts as JSON Lines.")],
    user: Annotated[str | None, typer.Option("--user", "-u", help="By default each line's user_id, or me.")] = None,
    session: Annotated[str | None, typer.Option("--session", "-s", help="For lines that name none.")] = None,
    timezone: Annotated[str | None, typer.Option(help="The writer's, such as Europe/Oslo or +01:00.")] = None,
    wait: Wait = True,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show what would be sent.")] = False,
) -> View:
    """Import a chat history with its own times. Nothing is sent if a line is at fault, and nothing is added twice."""
    # They would slow every other command down.
    from citeloom_tools.chat_history.transcripts import read_history
    from citeloom_tools.text_files import read_text

    try:
        zone = zone_named(timezone) if timezone else None
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--timezone") from None
    text = read_text(path, MAX_HISTORY_MB)
    history = read_history(text, user, session, zone)
    if faults := history.faults or ([] if history.episodes else ["It has no message."]):
        more = [f"And {len(faults) - FAULTS_NAMED} more."] if len(faults) > FAULTS_NAMED else []
        raise BadInput(
            "\n".join([f"Nothing of {path} was sent.", *faults[:FAULTS_NAMED], *more]), code="invalid_history"
        )
    if dry_run:
        return listing(history.episodes, {"Said": "occurred_at", "User": "user_id", "Role": "role", "Text": "text"})
    client.create_workspace()
    if history.has_secrets:
        unmasked = read_history(text, user, session, zone, masks_ids=False)
        history.episodes = with_stored_ids(client, history.episodes, unmasked.episodes)
    receipts = send_episodes(client, history.episodes, wait)
    is_new = Counter(each["is_new"] for each in receipts)
    counts = {"added": is_new[True], "known": is_new[False], "empty": history.empty}
    warnings = [{"id": each["id"], **warning} for each in receipts for warning in each["warnings"]]
    summary = "Added: {added}. There already: {known}. With no text: {empty}.".format(**counts)
    if redacted := sum(bool(each["redacted"]) for each in receipts):
        counts["redacted"] = redacted
        summary += f" With secrets masked: {redacted}."
    return report(
        counts | {"warnings": warnings}, summary, TableView("Warnings", warnings, {"Id": "id", "Message": "message"})
    )


@command(app)
def episodes(client: Client, user: User = DEFAULT_USER, session: Session = None) -> View:
    """List the messages, in the order in which they were said."""
    columns = {"Id": "id", "Said": "occurred_at", "Role": "role", "Status": "status", "Text": "text"}
    return listing(client.episodes(user, session_id=session), columns)


@command(app)
def episode(
    client: Client,
    episode_id: Id,
    user: User = DEFAULT_USER,
    text: str | None = None,
    title: str | None = None,
    speaker: Speaker = None,
    occurred_at: OccurredAt = None,
    pinned: Pinned = None,
) -> View:
    """Show a message with its facts. Any option changes it, and all but a pin have it read again."""
    changes = {"text": text, "title": title, "speaker": speaker, "occurred_at": occurred_at, "pinned": pinned}
    if any(value is not None for value in changes.values()):
        client.change_episode(user, episode_id, **changes)
    return _shown(client, client.episode(user, episode_id))


@command(app)
def delete_episode(client: Client, episode_id: Id, user: User = DEFAULT_USER) -> View:
    """Erase a message and all that came from it."""
    client.delete_episode(user, episode_id)
    return report({"deleted": episode_id}, "Erased.")
