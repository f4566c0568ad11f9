"""citeloom documents."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from citeloom import Client
from citeloom_cli.options import command, group
from citeloom_cli.output import TableView, View, details, listing, report, save

app = group("List, show, label, save and delete documents.")
DocumentId = Annotated[str, typer.Argument(metavar="ID", help="As `citeloom documents list` shows it.")]


@command(app, "list")
def list_documents(
    client: Client,
    status: Annotated[Literal["queued", "processing", "done", "partial", "failed"] | None, typer.Option()] = None,
) -> View:
    """List the documents, in the order of their upload."""
    return listing(client.documents(status), {"Id": "id", "Status": "status", "File": "filename", "Title": "title"})


@command(app)
def show(client: Client, document_id: DocumentId) -> View:
    """Show a document's status, with its error and warnings."""
    document = client.document(document_id)
    columns = {"Id": "id", "Status": "status", "Cause": "error.message", "File": "filename", "Title": "title"}
    warnings = TableView("Warnings", document["warnings"], {"Code": "code", "Pages": "pages", "Message": "message"})
    return details(document, columns, warnings)


@command(app)
def label(
    client: Client,
    document_id: DocumentId,
    collection: Annotated[list[str] | None, typer.Option(help="A collection to put it in.")] = None,
    tag: Annotated[list[str] | None, typer.Option(help="A tag to give it.")] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Take these away instead.")] = False,
) -> View:
    """Give a document collections and tags. Those that came with its entry change with the export."""

    def changed(has: list[str], named: list[str]) -> list[str]:
        return [each for each in has if each.casefold() not in map(str.casefold, named)] + ([] if remove else named)

    before = client.document(document_id)
    own = {"collections": changed(before["collections"], collection or []), "tags": changed(before["tags"], tag or [])}
    columns = {"File": "filename", "Collections": "collections", "Tags": "tags"}
    of_entry = {"Its entry's collections": "entry.collections", "Its entry's tags": "entry.tags"}
    return details(client.change_document(document_id, **own), columns | of_entry)


@command(app, "save")
def save_document(
    client: Client, document_id: DocumentId, path: Annotated[Path, typer.Argument(dir_okay=False)]
) -> View:
    """Write a document's original file."""
    save(client.original_file(document_id), path)
    return report({"path": path}, f"Wrote {path}.")


@command(app, "delete")
def delete_document(client: Client, document_id: DocumentId) -> View:
    """Erase a document and all that came from it."""
    client.delete_document(document_id)
    return report({"deleted": document_id}, "Deleted.")
