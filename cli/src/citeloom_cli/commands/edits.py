"""citeloom edit: review what is doubtful, correct it, and undo."""

import json
from typing import Annotated, Any, Literal

import typer

from citeloom import Client
from citeloom_cli.commands.documents import DocumentId
from citeloom_cli.options import Id, command, group
from citeloom_cli.output import View, listing, report

app = group("Review what is doubtful. Merge, split, rename and correct, and undo any of it.")
Assignments = Annotated[
    list[str] | None, typer.Argument(metavar="FIELD=VALUE...", help="With no value, it is cleared.")
]


def _edit(client: Client, action: str, **fields: Any) -> View:
    made = client.edit(action, **fields)
    return report(made, f"Done. To take it back: citeloom edit undo {made['id']}")


def _fields(assignments: list[str] | None) -> dict[str, Any]:
    """The server converts the text to a number or a boolean."""
    if wrong := [each for each in assignments or () if "=" not in each]:
        raise typer.BadParameter(f"“{wrong[0]}” is not FIELD=VALUE.")
    pairs = (each.partition("=") for each in assignments or ())
    return {name: value.split(";") if name == "authors" and value else value or None for name, _, value in pairs}


@command(app, "list")
def list_edits(client: Client) -> View:
    """List the edits, oldest first."""
    return listing(
        client.edits(),
        {"Id": "id", "Made": "created_at", "Edit": lambda e: json.dumps(e["request"], ensure_ascii=False)},
    )


@command(app)
def held(client: Client) -> View:
    """List the papers with results that are held as doubtful. `citeloom paper` shows each."""
    return listing(client.held_results(), {"Id": "paper.id", "Held": "held", "Title": "paper.title"})


@command(app)
def near_misses(
    client: Client, kind: Annotated[Literal["Method", "Dataset", "Metric", "Task"], typer.Option("--type")] = "Dataset"
) -> View:
    """List the pairs of names that may be one entity."""
    columns = {"Id": "first.id", "Other id": "second.id", "Name": "first.name", "Other name": "second.name"}
    return listing(client.near_misses(kind), columns)


@command(app)
def merge(client: Client, ids: Annotated[list[str], typer.Argument(help="The first stays.")]) -> View:
    """Merge several entities, or several papers, into one."""
    return _edit(client, "merge", ids=ids)


@command(app)
def split(
    client: Client,
    item_id: Id,
    document: Annotated[list[str] | None, typer.Option(metavar="ID", help="Where it means something else.")] = None,
    name: Annotated[list[str] | None, typer.Option(help="A spelling that means something else.")] = None,
) -> View:
    """Split mentions off an entity, or a document off a paper."""
    return _edit(client, "split", id=item_id, document_ids=document or [], names=name or [])


@command(app)
def rename(client: Client, entity_id: Id, name: str) -> View:
    """Give an entity another name."""
    return _edit(client, "rename", id=entity_id, name=name)


@command(app)
def header(client: Client, document_id: DocumentId, fields: Assignments = None) -> View:
    """Correct a document's title, authors (with ; between them), year, date, venue, doi or arxiv_id."""
    return _edit(client, "correct_header", document_id=document_id, fields=_fields(fields))


@command(app)
def cell(client: Client, result_id: Id, fields: Assignments = None) -> View:
    """Correct a result, as in value=61.2 split=dev. With no field, confirm one that is held."""
    return _edit(client, "correct_cell", result_id=result_id, fields=_fields(fields))


@command(app)
def undo(client: Client, edit_id: Id) -> View:
    """Undo an edit."""
    client.undo_edit(edit_id)
    return report({"undone": edit_id}, "Undone.")
