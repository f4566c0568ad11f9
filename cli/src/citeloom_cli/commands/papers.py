"""Commands on the library's papers."""

from typing import Annotated, Literal

import typer

from citeloom import Client, types
from citeloom_cli.options import Collections, Output, Tags, command, group
from citeloom_cli.output import Columns, TableView, View, details, file, listing
from citeloom_domain.errors import CiteloomError

app = group()
PaperName = Annotated[str, typer.Argument(metavar="PAPER", help="Its id, citation key or DOI, or words of its title.")]
CANDIDATES_NAMED = 5
RESULT_COLUMNS: Columns = {
    "Id": "id",
    "Method": "method.name",
    "Data set": "dataset.name",
    "Split": "split",
    "Metric": "metric.name",
    "Value": "printed",
    "Page": "page",
    "Held": "held",
}


def find_paper(client: Client, name: str) -> str:
    """The id of the one library paper that is meant. An id is taken as it is, and may be that of a stub."""
    if name.startswith("paper_"):
        return name
    papers, asked = list(client.papers()), name.strip().casefold()
    exact = [p for p in papers if asked in (str(each).casefold() for each in (p["citation_key"], p["doi"], p["title"]))]
    found = exact or [p for p in papers if all(word in (p["title"] or "").casefold() for word in asked.split())]
    found = [p for p in found if (p["title"] or "").casefold().startswith(f"{asked}:")] or found
    if not found:
        raise CiteloomError(f"No paper is called “{name}”. `citeloom papers` lists them.", code="paper_not_found")
    if len(found) > 1:
        some = "; ".join(f"{paper['title']} ({paper['id']})" for paper in found[:CANDIDATES_NAMED])
        raise CiteloomError(f"“{name}” fits {len(found)} papers: {some}.", code="ambiguous_name")
    return found[0]["id"]


def _byline(paper: types.PaperSummary) -> str:
    return "".join(author["name"] for author in paper["authors"][:1]) + " et al." * (len(paper["authors"]) > 1)


@command(app)
def papers(
    client: Client,
    file_format: Annotated[
        Literal["bibtex", "ris", "csl-json"] | None, typer.Option("--format", help="Write them in this format.")
    ] = None,
    cited: Annotated[bool, typer.Option("--cited", help="The works that are cited but not in the library.")] = False,
    collection: Collections = None,
    tag: Tags = None,
    output: Output = None,
) -> View:
    """List the papers, or export them for a reference manager."""
    if file_format:
        return file(
            client.export_references(file_format, in_library=not cited, collections=collection, tags=tag), output
        )
    if output:
        raise typer.BadParameter("name the file's --format too.", param_hint="--output")
    found = client.papers(in_library=not cited, collections=collection, tags=tag)
    columns: Columns = {"Id": "id", "Key": "citation_key", "Year": "year", "Authors": _byline, "Title": "title"}
    return listing(sorted(found, key=lambda paper: (paper["year"] or 0, paper["title"] or "")), columns)


@command(app)
def paper(client: Client, name: PaperName) -> View:
    """Show one paper, with its claims, results and references."""
    found = client.paper(find_paper(client, name))
    header = {"Title": "title", "Authors": "authors.name", "Year": "year", "Venue": "venue", "DOI": "doi"}
    header |= {"arXiv": "arxiv_id", "Key": "citation_key", "Id": "id", "Documents": "document_ids"}
    header |= {"Proposes": "proposes.name", "Uses": "uses.name", "Evaluates on": "evaluates_on.name"}
    references: Columns = {"Year": "year", "Intent": "intent", "In library": "in_library"}
    return details(
        found,
        header,
        TableView("Claims", found["claims"], {"Page": "page", "Type": "type", "Verdict": "verdict", "Claim": "text"}),
        TableView("Results", found["results"], RESULT_COLUMNS),
        TableView(
            "References", found["references"], {**references, "Title": lambda each: each["title"] or each["text"]}
        ),
    )


@command(app)
def entities(
    client: Client,
    name: Annotated[str | None, typer.Argument(help="Show all that this name may mean.")] = None,
    kind: Annotated[
        Literal["Method", "Dataset", "Metric", "Task", "Author", "Institution", "Venue"] | None, typer.Option("--type")
    ] = None,
) -> View:
    """List methods, datasets and other entities."""
    if not (name or kind):
        raise typer.BadParameter("give a name, or a --type.")
    columns = {"Id": "id", "Type": "type", "Sources": "sources", "Name": "name", "Also called": "aliases"}
    return listing(client.entities(kind, name=name), columns)


@command(app)
def labels(client: Client) -> View:
    """List the collections and tags."""
    return listing(client.labels(), {"Kind": "kind", "Documents": "documents", "Name": "name"})


@command(app)
def graph(
    client: Client,
    kind: Annotated[
        list[str] | None, typer.Option("--type", help="A type of node, such as Claim. By default, Paper and Entity.")
    ] = None,
    output: Output = None,
) -> View:
    """Export the library's graph as GraphML."""
    return file(client.export_graph([each.capitalize() for each in kind or ()] or None), output)
