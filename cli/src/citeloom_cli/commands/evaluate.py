"""Scoring a workspace against a gold graph, or loading a gold graph into one."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from citeloom import Client
from citeloom_cli.options import AsJson, DataDir, Url, WorkspaceName, connect
from citeloom_cli.output import say, say_json, say_table
from citeloom_common.process.terminal import announce
from citeloom_common.settings import load_settings
from citeloom_domain.errors import BadInput
from citeloom_domain.ids import DEFAULT_WORKSPACE
from citeloom_domain.research.gold import Gold
from citeloom_domain.research.gold_file import read_gold
from citeloom_tools.evaluation.alignment import read_contents
from citeloom_tools.evaluation.scores import Score, score


def evaluate(
    file: Annotated[Path, typer.Option("--gold", metavar="FILE", help="The gold graph, as JSON.")],
    misses: Annotated[bool, typer.Option("--misses", help="List what is missed and what is extra.")] = False,
    load: Annotated[bool, typer.Option("--load", help="Write it into an empty workspace instead.")] = False,
    workspace: WorkspaceName = DEFAULT_WORKSPACE,
    url: Url = None,
    data_dir: DataDir = None,
    as_json: AsJson = False,
) -> None:
    """Score a workspace against a gold graph, or load one to try the analyses alone."""
    if load and workspace == DEFAULT_WORKSPACE:
        raise typer.BadParameter("A gold graph needs a workspace of its own. Name one with -w.", param_hint="--load")
    content = _read(file)
    gold = read_gold(content)
    with connect(load_settings(url=url, data_dir=data_dir), workspace) as client:
        if load:
            _load(client, content, workspace, as_json=as_json)
        else:
            _report(client, gold, misses=misses, as_json=as_json)


def _read(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError as error:
        raise BadInput(f"Cannot read {file}: {error.strerror}.", code="unreadable_file") from None


def _load(client: Client, content: bytes, workspace: str, *, as_json: bool) -> None:
    client.create_workspace()
    loaded = client.load_gold(content)
    if as_json:
        say_json(loaded)
    else:
        say_table(loaded["sections"].items())
        say(f"\nLoaded into {workspace}, as {loaded['nodes']} nodes and {loaded['edges']} edges.")


def _report(client: Client, gold: Gold, *, misses: bool, as_json: bool) -> None:
    if pending := client.status()["pending"]:
        announce("The workspace still has work pending, so these scores may change.")
    scores = score(gold, read_contents(client, gold), lambda paper_id: dict(client.paper(paper_id)))
    if not scores:
        raise BadInput("The gold graph has no library paper and no link to score.", code="nothing_to_score")
    if as_json:
        say_json({"pending": pending, "sections": {name: asdict(each) for name, each in scores.items()}})
        return
    header = ("section", "precision", "recall", "F1", "support", "found")
    say_table([header, *((name, *_figures(each)) for name, each in scores.items())])
    for name, each in scores.items():
        if misses and (each.missed or each.extra):
            say(f"\n{name}")
            say_table([*(("  missed", text) for text in each.missed), *(("  extra", text) for text in each.extra)])


def _figures(scored: Score) -> tuple[object, ...]:
    shares = ("-" if share is None else f"{share:.3f}" for share in (scored.precision, scored.recall, scored.f1))
    return *shares, scored.support, scored.found
