"""citeloom chat and citeloom recall."""

import sys
import textwrap
import uuid
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from citeloom import ApiError
from citeloom_cli.options import AsJson, DataDir, Url, User, WorkspaceName, connect
from citeloom_cli.output import TEXT_WIDTH, say, say_json
from citeloom_common.process.terminal import announce, printable
from citeloom_common.settings import load_settings
from citeloom_domain.fields import DEFAULT_USER
from citeloom_domain.ids import DEFAULT_WORKSPACE
from citeloom_domain.text.storable import storable

Json = dict[str, Any]
SESSION_DIGITS = 8
# As many as the server takes.
MOST_HISTORY = 1000
Rewrite = Annotated[bool, typer.Option("--rewrite", help="Have a language model rewrite it as questions first.")]
Documents = Annotated[bool, typer.Option(help="Recall from the library too.")]


def recall(
    query: Annotated[list[str], typer.Argument(help="In your own words.")],
    user: User = DEFAULT_USER,
    budget: Annotated[int, typer.Option(help="The most tokens.")] = 2000,
    k: Annotated[int, typer.Option("-k", help="The most items.")] = 30,
    rewrite: Rewrite = False,
    documents: Documents = True,
    why: Annotated[bool, typer.Option("--why", help="Show why each item was chosen.")] = False,
    workspace: WorkspaceName = DEFAULT_WORKSPACE,
    url: Url = None,
    data_dir: DataDir = None,
    as_json: AsJson = False,
) -> None:
    """Print what bears on a query, from memory and the library, within a token budget."""
    with connect(load_settings(url=url, data_dir=data_dir), workspace) as client:
        recalled = client.recall(user, " ".join(query), budget, k, rewrite=rewrite, documents=documents)
    if as_json:
        say_json(recalled)
        return
    for warning in recalled["warnings"]:
        announce(warning["message"])
    if not recalled["context"]:
        announce("Nothing was recalled.")
        return
    say(recalled["context"])
    for item in recalled["items"] if why else ():
        say(f"[{item['n']}] {' '.join(item['reasons'])}")


def chat(
    message: Annotated[list[str] | None, typer.Argument(help="One message. With none, each line typed is one.")] = None,
    user: User = DEFAULT_USER,
    session: Annotated[str | None, typer.Option("--session", "-s", help="Go on with this session.")] = None,
    system: Annotated[str | None, typer.Option(help="The system prompt.")] = None,
    attach: Annotated[
        list[Path] | None, typer.Option(exists=True, dir_okay=False, help="A file to send with the first message.")
    ] = None,
    budget: Annotated[int | None, typer.Option(help="The most tokens to recall for a turn.")] = None,
    read_only: Annotated[
        bool | None, typer.Option("--read-only/--remember", help="Keep the chat out of long-term memory.")
    ] = None,
    condense: Annotated[bool | None, typer.Option(help="Have the model condense what is recalled.")] = None,
    rewrite: Rewrite = False,
    documents: Documents = True,
    workspace: WorkspaceName = DEFAULT_WORKSPACE,
    url: Url = None,
    data_dir: DataDir = None,
    as_json: AsJson = False,
) -> None:
    """Talk with the main language model, which is shown what Citeloom recalls."""
    options: Json = {"system": system, "token_budget": budget, "read_only": read_only, "condense": condense}
    options |= {"rewrite": rewrite, "documents": documents, "files": attach or ()}
    if session is None:
        session = uuid.uuid4().hex[:SESSION_DIGITS]
        announce(f"This is a new session. To go on with it later, add --session {session}.")
    with connect(load_settings(url=url, data_dir=data_dir), workspace) as client:
        for text in [" ".join(message)] if message else _typed_lines():
            try:
                reply = _show(client.chat_stream(user, session, text, **options), as_json)
            except ApiError as error:
                if message or not sys.stdin.isatty():
                    raise
                announce(str(error))
                continue
            options["files"] = ()
            if reply["kept"] == "nowhere" and reply["model"]:
                # The server keeps nothing for a read-only key.
                turns = [{"role": "user", "text": text}, {"role": "assistant", "text": reply["reply"]}]
                options["history"] = [*options.get("history", ()), *turns][-MOST_HISTORY:]


def _typed_lines() -> Iterator[str]:
    while True:
        if sys.stdin.isatty():
            print("> ", end="", file=sys.stderr, flush=True)
        if not (line := sys.stdin.readline()):
            return
        if line.strip():
            yield storable(line.strip())


def _show(events: Iterable[tuple[str, Json]], as_json: bool) -> Json:
    """Prints the reply as it comes, and returns it."""
    reply: Json = {}
    try:
        for name, data in events:
            if name == "done":
                reply = data
            elif name == "delta" and not as_json:
                print(printable(data["text"]), end="", flush=True)
            elif name == "retract" and not as_json:
                announce("\nThat was the model's reasoning. Its reply follows.")
    finally:
        if not as_json:
            say()
    if as_json:
        say_json(reply)
    elif reply["finish_reason"] != "no_model":
        _show_notes(reply)
    return reply


def _show_notes(reply: Json) -> None:
    for citation in reply["citations"]:
        place = f"{citation['title']}, page {citation['page']}" if citation["page"] else "From memory"
        say(textwrap.shorten(f"[{citation['n']}] {place}: {citation['quote']}", TEXT_WIDTH, placeholder=" …"))
    for warning in reply["warnings"]:
        announce(warning["message"])
    if reply["finish_reason"] == "length":
        announce("The reply reached its limit, CITELOOM_CHAT_REPLY_TOKENS.")
