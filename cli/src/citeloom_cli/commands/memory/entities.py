"""Commands on the people, places and things of a memory."""

from typing import Annotated

import typer

from citeloom import Client
from citeloom_cli.options import Id, Pinned, User, command, group
from citeloom_cli.output import View, details, listing, report
from citeloom_domain.fields import DEFAULT_USER

app = group()
COLUMNS = {
    "Id": "id",
    "Kind": "kind",
    "Episodes": "episodes",
    "Pinned": "pinned",
    "Name": "name",
    "Also called": "aliases",
}


@command(app)
def entities(client: Client, user: User = DEFAULT_USER, name: str | None = None, kind: str | None = None) -> View:
    """List the people, places and things."""
    return listing(client.memory_entities(user, name=name, kind=kind), COLUMNS)


@command(app)
def entity(
    client: Client,
    entity_id: Id,
    user: User = DEFAULT_USER,
    name: str | None = None,
    kind: str | None = None,
    pinned: Pinned = None,
) -> View:
    """Show an entity. Any option changes it."""
    if changes := {n: value for n, value in (("name", name), ("kind", kind), ("pinned", pinned)) if value is not None}:
        return details(client.change_memory_entity(user, entity_id, **changes), COLUMNS)
    return details(client.memory_entity(user, entity_id), COLUMNS)


@command(app)
def merge(
    client: Client,
    entity_id: Id,
    into: Annotated[str, typer.Argument(help="The one that stays.")],
    user: User = DEFAULT_USER,
) -> View:
    """Merge two entities into one."""
    return details(client.merge_memory_entity(user, entity_id, into=into), COLUMNS)


@command(app)
def split(client: Client, entity_id: Id, name: str, user: User = DEFAULT_USER) -> View:
    """Split one name off as an entity of its own."""
    return details(client.split_memory_entity(user, entity_id, name), COLUMNS)


@command(app)
def delete_entity(client: Client, entity_id: Id, user: User = DEFAULT_USER) -> View:
    """Delete an entity, with the facts of which it is subject or object."""
    client.delete_memory_entity(user, entity_id)
    return report({"deleted": entity_id}, "Deleted.")
