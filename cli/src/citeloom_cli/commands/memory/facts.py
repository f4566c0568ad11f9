"""Commands on facts."""

from datetime import datetime
from typing import Annotated, Literal

import typer

from citeloom import Client, types
from citeloom_cli.options import Id, Pinned, User, command, group, time_option
from citeloom_cli.output import Columns, TableView, View, details, listing, report
from citeloom_domain.fields import DEFAULT_USER

app = group()
VALIDITY: Columns = {"From": "valid_at", "Until": "invalid_at"}


@command(app)
def facts(
    client: Client,
    user: User = DEFAULT_USER,
    valid_at: Annotated[datetime | None, time_option("What was true then.")] = None,
    known_at: Annotated[datetime | None, time_option("As it was known then.")] = None,
    all_times: Annotated[bool, typer.Option("--all-times", help="Also those that are not true now.")] = False,
    subject: str | None = None,
    predicate: str | None = None,
    category: str | None = None,
    origin: Literal["user", "model", "document"] | None = None,
    pinned: Annotated[bool, typer.Option("--pinned", help="Only those that are pinned.")] = False,
) -> View:
    """List the facts that are true now, or at another time."""
    filters = {"subject": subject, "predicate": predicate, "category": category, "origin": origin}
    found = client.facts(
        user, valid_at=valid_at, known_at=known_at, all_times=all_times, pinned=pinned or None, **filters
    )
    return listing(found, {"Id": "id", **VALIDITY, "Origin": "origin", "Fact": "text"})


@command(app)
def fact(
    client: Client,
    fact_id: Id,
    user: User = DEFAULT_USER,
    value: Annotated[str | None, typer.Option("--object")] = None,
    text: str | None = None,
    category: str | None = None,
    valid_at: Annotated[datetime | None, time_option("When it began.")] = None,
    invalid_at: Annotated[datetime | None, time_option("When it ended.")] = None,
    pinned: Pinned = None,
) -> View:
    """Show a fact with its words and its history. Any option corrects it."""
    changes = {"object": value, "text": text, "category": category, "pinned": pinned}
    times = {"valid_at": valid_at, "invalid_at": invalid_at}
    if any(each is not None for each in (*changes.values(), *times.values())):
        return _shown(client.change_fact(user, fact_id, **changes, **times))
    return _shown(client.fact(user, fact_id))


def _shown(found: types.FactHistory) -> View:
    columns = {"Fact": "text", "Id": "id", **VALIDITY, "Origin": "origin", "Pinned": "pinned"}
    words = {"Said": "said_at", "Episode": "episode_id", "Document": "document_id", "Words": "quote"}
    return details(
        found,
        {**columns, "Ending": "ending.reason", "Ended by": "ending.words.quote"},
        TableView("Evidence", found["evidence"], words),
        TableView(
            "Versions", found["versions"], {"Known": "created_at", "Expired": "expired_at", **VALIDITY, "Fact": "text"}
        ),
    )


@command(app)
def reinstate(client: Client, fact_id: Id, user: User = DEFAULT_USER) -> View:
    """Undo a fact's ending."""
    return _shown(client.reinstate_fact(user, fact_id))


@command(app)
def delete_fact(client: Client, fact_id: Id, user: User = DEFAULT_USER) -> View:
    """Delete a fact with its history. Its sentences are no longer recalled, and its messages stay."""
    client.delete_fact(user, fact_id)
    return report({"deleted": fact_id}, "Deleted.")
