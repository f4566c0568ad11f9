"""Commands for the analyses of the library."""

import os
from typing import Annotated, Literal

import typer

from citeloom import Client, types
from citeloom_cli.commands.papers import PaperName, find_paper
from citeloom_cli.options import Output, command, group
from citeloom_cli.output import Columns, TableView, View, details, file, listing, report

app = group()
authors = group("Show who links groups of authors, which groups there are, and where someone has worked.")
BOARD_COLUMNS: Columns = {"Data set": "dataset.name", "Subset": "subset", "Split": "split", "Metric": "metric.name"}
STEP_COLUMNS: Columns = {"Method": "child.name", "Builds on": "parent.name", "Page": "page", "Quote": "quote"}
OTHER_BOARDS_SHOWN = 10


@command(app)
def leaderboard(
    client: Client,
    dataset: Annotated[str, typer.Argument(help="A name, alias or id.")],
    metric: str | None = None,
    split: Literal["train", "dev", "test"] | None = None,
    subset: str | None = None,
    file_format: Annotated[
        Literal["csv", "markdown", "latex"] | None, typer.Option("--format", help="Write it in this format.")
    ] = None,
    output: Output = None,
) -> View:
    """Rank the methods on one dataset, with one number for each."""
    if file_format:
        return file(client.export_leaderboard(dataset, file_format, metric=metric, split=split, subset=subset), output)
    if output:
        raise typer.BadParameter("name the file's --format too.", param_hint="--output")
    board = client.leaderboard(dataset, metric=metric, split=split, subset=subset)
    titles = {paper["id"]: paper["title"] for paper in client.papers()}
    columns: Columns = {
        "Method": "method.name",
        "Value": "value",
        "Standing": lambda row: "corrected" if row["corrected"] else row["standing"],
        "Page": lambda row: (row["corrected"] or row)["page"],
        "Paper": lambda row: titles.get((row["corrected"] or row)["paper_id"]),
    }
    return report(
        board,
        TableView(_heading(board), board["rows"], columns) if board["rows"] else "No result is ranked on this board.",
        TableView("Not ranked", board["unranked"], columns),
        TableView("Other boards", board["other_boards"][:OTHER_BOARDS_SHOWN], {**BOARD_COLUMNS, "Results": "results"}),
    )


def _heading(board: types.Leaderboard) -> str:
    parts = (board["dataset"]["name"], board["subset"], board["split"], board["metric"] and board["metric"]["name"])
    return (
        f"{', '.join(map(str, filter(None, parts)))} ({'higher' if board['higher_is_better'] else 'lower'} is better)"
    )


@command(app)
def lineage(client: Client, method: str, depth: Annotated[int | None, typer.Option(min=1)] = None) -> View:
    """Show what a method builds on, and what builds on it."""
    found = client.lineage(method, depth=depth)
    steps = (
        TableView("Ancestors", found["ancestors"], STEP_COLUMNS),
        TableView("Descendants", found["descendants"], STEP_COLUMNS),
    )
    return report(found, *steps, None if any(each.items for each in steps) else "No paper states its lineage.")


@command(app)
def compare(client: Client, first: PaperName, second: PaperName) -> View:
    """Show how two papers are related."""
    found = client.relation(find_paper(client, first), find_paper(client, second))
    columns = {"First": "first.title", "Second": "second.title", "Citation path": "citation_path.title"}
    columns |= {f"Shared {name}": f"shared_{name}.name" for name in ("authors", "datasets", "methods")}
    citations: Columns = {
        "Citing": lambda each: "first" if each["citing_id"] == found["first"]["id"] else "second",
        "Intent": "intent",
        "Pages": "contexts.page",
        "First sentence": lambda each: [context["text"] for context in each["contexts"][:1]],
    }
    return details(
        found,
        columns,
        TableView("Citations", found["citations"], citations),
        TableView("Lineage", found["lineage"], STEP_COLUMNS),
        TableView("Alike", found["look_alikes"], {"First": "first.name", "Second": "second.name", "By": "terms"}),
        *map(_link, found["links"]),
        TableView("Both cite", found["shared_references"], {"Year": "year", "Title": "title"}),
        TableView("Cited together by", found["cited_together_by"], {"Year": "year", "Title": "title"}),
    )


def _link(link: types.Link) -> str:
    sides = (
        f"  {s['paper']['title']}, page {s['page']}: {' '.join(s['text'].split())}"
        for s in (link["source"], link["target"])
    )
    return "\n".join((f"{link['type'].replace('_', ' ').capitalize()}: {link['basis']}", *sides))


@command(app)
def disagreements(
    client: Client,
    kind: Annotated[str | None, typer.Option("--type", help="Such as contradicts or qualifies.")] = None,
    paper: Annotated[str | None, typer.Option(help="Only those of this paper.")] = None,
) -> View:
    """List the claims and numbers that conflict."""
    links = list(client.disagreements(kind, paper_id=paper and find_paper(client, paper)))
    return report({"items": links}, *(map(_link, links) if links else ["There are none."]))


@command(app)
def check_citations(
    client: Client,
    name: Annotated[str, typer.Argument(metavar="PAPER|FILE", help="A paper, or a draft, which is not kept.")],
    min_score: float | None = None,
) -> View:
    """Show which papers of the library a paper or a draft should cite, and which cited numbers were corrected."""
    if os.path.isfile(name):  # noqa: PTH113  A long title is no error here.
        found = client.check_draft(name, min_score=min_score)
    else:
        found = client.check_citations(find_paper(client, name), min_score=min_score)
    stale: Columns = {
        "Paper": "title",
        "Corrected": lambda s: [f"{n['method']} {n['old']} to {n['new']}" for n in s["quoted"]],
    }
    return report(
        found,
        TableView("Missing", found["missing"], {"Score": "score", "Paper": "title", "Why": "reasons.text"}),
        TableView("Corrected since", found["stale"], stale),
        None if found["missing"] or found["stale"] else "Nothing is missing, and nothing that it cites was corrected.",
    )


@command(app)
def influence(
    client: Client, cited: Annotated[bool, typer.Option("--cited", help="With the works that are only cited.")] = False
) -> View:
    """Rank the papers by PageRank over their citations."""
    columns = {"PageRank": "pagerank", "Citations": "citations", "Year": "paper.year", "Title": "paper.title"}
    return listing(client.influence(with_stubs=cited), columns)


@command(app)
def wanted(client: Client, min_citations: int | None = None) -> View:
    """List the works that the library cites most and lacks."""
    columns: Columns = {
        "Cited by": "cited_by",
        "Relied on": "relied_on",
        "Year": "year",
        "DOI": "doi",
        "Title": "title",
    }
    return listing(client.wanted_papers(min_citations=min_citations), columns)


@command(app)
def gaps(client: Client, kind: str | None = None, dataset: str | None = None, method: str | None = None) -> View:
    """List what no paper of the library has tried."""
    return listing(client.gaps(kind, dataset=dataset, method=method), {"Kind": "kind", "Gap": "text"})


@command(authors)
def bridges(client: Client) -> View:
    """List the authors who link groups."""
    return listing(
        client.bridge_authors(), {"Betweenness": "betweenness", "Only link": "is_only_link", "Author": "author.name"}
    )


@command(authors)
def groups(client: Client) -> View:
    """List the groups of people who write together."""
    columns: Columns = {"Papers": lambda each: len(each["paper_ids"]), "Cites others": "cites_others"}
    return listing(client.author_groups(), {**columns, "Cited by others": "cited_by_others", "Authors": "authors.name"})


@command(authors)
def affiliations(client: Client, author: str) -> View:
    """Show where an author has worked, and when."""
    found = client.affiliations(author)
    columns = {"From": "first_year", "To": "last_year", "Institution": "institution.name", "Papers": "papers.title"}
    return report(
        found,
        TableView(found["author"]["name"], found["affiliations"], columns)
        if found["affiliations"]
        else "No paper says.",
    )
