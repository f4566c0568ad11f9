"""citeloom keys. These go straight to Neo4j, so the first key needs no other."""

from typing import TYPE_CHECKING, Annotated

import typer
from pydantic import TypeAdapter, ValidationError

from citeloom_cli.options import AsJson, DataDir, require_workspace_name
from citeloom_cli.output import say, say_json, say_table
from citeloom_common.process.terminal import announce
from citeloom_domain.errors import CiteloomError
from citeloom_domain.fields import UserId
from citeloom_domain.ids import DEFAULT_WORKSPACE
from citeloom_tools.stores import run_on_graph

if TYPE_CHECKING:
    from citeloom_common.records.api_keys import Key

# Far past what a server can answer, and well within what Neo4j can store.
LARGEST_LIMIT = 10**9
NO_SUCH_KEY = "There is no key with that id. `citeloom keys list` shows them."
KeyId = Annotated[str, typer.Argument(metavar="ID")]
RequestsPerMinute = Annotated[
    int | None, typer.Option(min=0, max=LARGEST_LIMIT, help="The key's own limit, at each API process. 0 is no limit.")
]
app = typer.Typer(help="Make, list, limit and revoke API keys.", no_args_is_help=True)


@app.command()
def create(
    workspace: Annotated[str, typer.Option("--workspace", "-w", help="Or '*' for all.")] = DEFAULT_WORKSPACE,
    read_only: Annotated[bool, typer.Option("--read-only", help="The key may change nothing.")] = False,
    user: Annotated[str | None, typer.Option("--user", "-u", help="The key reaches this user's memory alone.")] = None,
    all_users: Annotated[bool, typer.Option("--all-users", help="The key reaches every user's memory.")] = False,
    name: Annotated[str, typer.Option(help="A note on whose key it is.")] = "",
    data_dir: DataDir = None,
    as_json: AsJson = False,
    requests_per_minute: RequestsPerMinute = None,
) -> None:
    """Make a key, and print it this once. Without --user or --all-users it has the library, and no user's memory."""
    from citeloom_common.records.api_keys import EVERY_WORKSPACE, create_key

    if workspace != EVERY_WORKSPACE:
        require_workspace_name(workspace)
    if user is not None:
        _require_one_user(user, all_users=all_users, every_workspace=workspace == EVERY_WORKSPACE)
    key, secret = run_on_graph(
        data_dir,
        lambda graph: create_key(
            graph,
            workspace,
            "read" if read_only else "write",
            name,
            requests_per_minute,
            user_id=user,
            all_users=all_users,
        ),
    )
    if as_json:
        say_json(key.model_dump(mode="json") | {"secret": secret})
    else:
        announce(f"Made {key.id}, with {key.access} access to {key.scope}. It cannot be shown again.")
        announce(f"Memory that it reaches: {_memory_of(key)}.")
        say(secret)


@app.command("list")
def list_all(data_dir: DataDir = None, as_json: AsJson = False) -> None:
    """List the keys, without their secrets."""
    from citeloom_common.records.api_keys import list_keys

    keys = run_on_graph(data_dir, list_keys)
    if as_json:
        say_json({"items": [key.model_dump(mode="json") for key in keys]})
    else:
        say_table([("Id", "Workspace", "Access", "Memory", "Limit", "Name"), *map(_row, keys)])


@app.command()
def limit(
    key_id: KeyId,
    requests_per_minute: RequestsPerMinute = None,
    default: Annotated[bool, typer.Option("--default", help="Follow the server's `requests_per_minute`.")] = False,
    data_dir: DataDir = None,
) -> None:
    """Change a key's rate limit. It holds from the key's next request."""
    from citeloom_common.records.api_keys import limit_key

    if default == (requests_per_minute is not None):
        raise typer.BadParameter("Give either --requests-per-minute or --default.")
    if not run_on_graph(data_dir, lambda graph: limit_key(graph, key_id, requests_per_minute)):
        raise CiteloomError(NO_SUCH_KEY)
    announce(f"The limit of {key_id} is now: {_worded(requests_per_minute)}.")


@app.command()
def revoke(key_id: KeyId, data_dir: DataDir = None) -> None:
    """Revoke a key. It stops working at once."""
    from citeloom_common.records.api_keys import revoke_key

    if not run_on_graph(data_dir, lambda graph: revoke_key(graph, key_id)):
        raise CiteloomError(NO_SUCH_KEY)
    announce(f"Revoked {key_id}.")


def _require_one_user(user: str, *, all_users: bool, every_workspace: bool) -> None:
    if all_users:
        raise typer.BadParameter("Give either --user or --all-users.")
    if every_workspace:
        raise typer.BadParameter("A user belongs to one workspace, so name it.", param_hint="--workspace")
    try:
        TypeAdapter(UserId).validate_python(user)
    except ValidationError as error:
        raise typer.BadParameter(error.errors()[0]["msg"], param_hint="--user") from None


def _row(key: "Key") -> tuple[str, ...]:
    access, memory = ("revoked", "none") if key.revoked_at else (key.access, _memory_of(key))
    return key.id, key.scope, access, memory, _worded(key.requests_per_minute), key.name


def _memory_of(key: "Key") -> str:
    if key.user_id:
        return f"user {key.user_id}"
    return "all users" if key.all_users else "none"


def _worded(requests_per_minute: int | None) -> str:
    if requests_per_minute is None:
        return "default"
    return f"{requests_per_minute} a minute" if requests_per_minute else "none"
