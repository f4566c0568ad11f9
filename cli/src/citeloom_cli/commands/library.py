"""Commands on a workspace's documents: search and retry."""

import textwrap
from collections.abc import Callable
from typing import Annotated

import typer

from citeloom import ApiError
from citeloom_cli.options import AsJson, Collections, DataDir, Tags, Url, WorkspaceName, connect
from citeloom_cli.output import announce, say, say_json
from citeloom_common.settings import load_settings
from citeloom_domain.ids import DEFAULT_WORKSPACE

TEXT_WIDTH = 100
# Answers about one document. Any other would be the same for every document, and ends the command.
DOCUMENT_REFUSALS = ("document_not_found", "not_failed")


def search(
    query: Annotated[list[str], typer.Argument(help="What to look for.")],
    k: Annotated[int, typer.Option("-k", "--limit", help="How many passages to show.")] = 5,
    document: Annotated[list[str] | None, typer.Option(metavar="ID", help="Only in this document.")] = None,
    year_from: Annotated[int | None, typer.Option(help="Only in documents of this year or later.")] = None,
    year_to: Annotated[int | None, typer.Option(help="Only in documents of this year or earlier.")] = None,
    workspace: WorkspaceName = DEFAULT_WORKSPACE,
    url: Url = None,
    data_dir: DataDir = None,
    as_json: AsJson = False,
    collection: Collections = None,
    tag: Tags = None,
) -> None:
    """Find passages by meaning and by keywords."""
    with connect(load_settings(url=url, data_dir=data_dir), workspace) as client:
        result = client.search(
            " ".join(query),
            k=k,
            document_ids=document,
            year_from=year_from,
            year_to=year_to,
            collections=collection,
            tags=tag,
        )
    if as_json:
        say_json(result)
        return
    for warning in result["warnings"]:
        announce(warning["message"])
    for number, hit in enumerate(result["items"], 1):
        year = f" ({hit['year']})" if hit["year"] else ""
        say(f"{number}. {hit['title'] or hit['filename']}{year}, page {hit['page']}  [{hit['document_id']}]")
        say(textwrap.fill(hit["text"], TEXT_WIDTH, initial_indent="   ", subsequent_indent="   ") + "\n")
    if not result["items"]:
        say("Nothing was found.")


def retry(
    ids: Annotated[list[str] | None, typer.Argument(help="Documents. With none, all failed work is retried.")] = None,
    reprocess: Annotated[
        bool, typer.Option("--reprocess", help="Run every stage again. With no ids, for every document.")
    ] = False,
    workspace: WorkspaceName = DEFAULT_WORKSPACE,
    url: Url = None,
    data_dir: DataDir = None,
    as_json: AsJson = False,
) -> None:
    """Queue failed work again. `citeloom status` lists it. Exits with 1 if any id was refused."""
    with connect(load_settings(url=url, data_dir=data_dir), workspace) as client:
        if reprocess:
            queued, refused = _queue_each(client.reprocess, ids or [item["id"] for item in client.documents()])
        else:
            queued, refused = _queue_each(client.retry, ids) if ids else (client.replay_dead_letters(), [])
    if as_json:
        say_json({"queued": queued, "refused": refused})
    else:
        for refusal in refused:
            say(f"{refusal['id']}: {refusal['message']}")
        say(f"Queued {len(queued)} again." if queued or refused else "There is nothing to retry.")
    if refused:
        raise typer.Exit(1)


def _queue_each(queue: Callable[[str], object], ids: list[str]) -> tuple[list[str], list[dict[str, str]]]:
    queued, refused = [], []
    for document_id in dict.fromkeys(ids):
        try:
            queue(document_id)
            queued.append(document_id)
        except ApiError as error:
            if error.code not in DOCUMENT_REFUSALS:
                raise
            refused.append({"id": document_id, "code": error.code, "message": str(error)})
    return queued, refused
