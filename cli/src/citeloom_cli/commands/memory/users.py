"""Commands on all of one user."""

import json
from typing import Annotated

import typer

from citeloom import Client
from citeloom_cli.options import Output, User, command, group
from citeloom_cli.output import View, file, listing, report
from citeloom_domain.fields import DEFAULT_USER

app = group()


@command(app)
def users(client: Client) -> View:
    """List the users who have a memory."""
    return listing(client.users(), {"Since": "created_at", "User": "user_id"})


@command(app)
def export(client: Client, user: User = DEFAULT_USER, output: Output = None) -> View:
    """Write all of one user as JSON Lines. `citeloom memory import` reads its messages back."""
    return file("".join(f"{json.dumps(item, ensure_ascii=False)}\n" for item in client.export_memory(user)), output)


@command(app)
def erase(
    client: Client,
    user: Annotated[str, typer.Option("--user", "-u", help="It has no default here.")],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> View:
    """Erase all of one user from every store, for good."""
    if not yes:
        typer.confirm(f"Erase all the memory of {user}?", abort=True, err=True)
    client.erase_user(user)
    return report({"erased": user}, "Erased.")
