"""citeloom search."""

import textwrap
from typing import Annotated

import typer

from citeloom_cli.options import AsJson, Collections, DataDir, Tags, Url, WorkspaceName, connect
from citeloom_cli.output import TEXT_WIDTH, say, say_json
from citeloom_common.process.terminal import announce
from citeloom_common.settings import load_settings
from citeloom_domain.ids import DEFAULT_WORKSPACE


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
