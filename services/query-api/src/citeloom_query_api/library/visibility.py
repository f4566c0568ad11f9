"""Which sources a request sees: those in the collections and tags that it names, unless they are being erased."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel, Field

from citeloom_common.graph.store import Query, Row, queries_beside
from citeloom_common.stores import Workspace
from citeloom_domain.research.catalogue import Labels
from citeloom_query_api.base.problems import Problem

QUERIES = queries_beside(__file__)
MAX_NAMED_IN_ERROR = 20
LabelKind = Literal["collection", "tag"]


class LabelFilter(BaseModel):
    collections: Labels = Field([], description="Only documents in one of these, or in a collection within one.")
    tags: Labels = Field([], description="Only documents with all of these.")


class Label(BaseModel):
    kind: LabelKind
    name: str
    documents: int


@dataclass(frozen=True)
class Narrowed(Workspace):
    """A handle through which search and the analyses see some documents alone."""

    document_ids: frozenset[str]
    # The other documents, and their papers.
    left_out: frozenset[str]


def left_out_of(workspace: Workspace) -> frozenset[str]:
    return workspace.left_out if isinstance(workspace, Narrowed) else frozenset()


async def hidden_sources(workspace: Workspace) -> list[str]:
    """Those that are being erased, and those that the caller's filter leaves out, each with its paper."""
    return [*(await workspace.graph.one(QUERIES["sources_being_erased"]))["ids"], *sorted(left_out_of(workspace))]


async def visible_rows(workspace: Workspace, query: Query, /, **parameters: Any) -> list[Row]:
    """For a statement that leaves out what is in `$hidden`."""
    return await workspace.graph.rows(query, hidden=await hidden_sources(workspace), **parameters)


async def narrow(workspace: Workspace, wanted: LabelFilter) -> Workspace:
    """A paper is kept with all its versions. Raises for a name that no document has, which is likely misspelt."""
    if not (wanted.collections or wanted.tags):
        return workspace
    rows = await workspace.graph.rows(QUERIES["read_labels"])
    collections, tags = _known(rows, "collection", wanted.collections), _known(rows, "tag", wanted.tags)
    works = {
        _work_of(row)
        for row in rows
        if tags <= _names(row, "tag").keys() and (not collections or collections & _names(row, "collection").keys())
    }
    kept = frozenset(row["id"] for row in rows if _work_of(row) in works)
    others = frozenset(each for row in rows if row["id"] not in kept for each in (row["id"], _work_of(row)))
    return Narrowed(workspace.name, workspace.graph, workspace.files, workspace.vectors, workspace.disk, kept, others)


async def read_labels(workspace: Workspace) -> list[Label]:
    rows = await workspace.graph.rows(QUERIES["read_labels"])
    return [*_labels(rows, "collection"), *_labels(rows, "tag")]


def _work_of(row: Row) -> str:
    return str(row["paper_id"] or row["id"])


def _names(row: Row, kind: LabelKind) -> dict[str, str]:
    """By their folded form. A document is also in each collection that its own lies within."""
    names = row["tags"] if kind == "tag" else [outer for name in row["collections"] for outer in _with_ancestors(name)]
    return {name.casefold(): name for name in names}


def _with_ancestors(collection: str) -> Iterable[str]:
    steps = collection.split("/")
    return filter(None, ("/".join(steps[:depth]) for depth in range(len(steps), 0, -1)))


def _labels(rows: list[Row], kind: LabelKind) -> list[Label]:
    names_by_row = [_names(row, kind) for row in rows]
    counts = Counter(folded for names in names_by_row for folded in names)
    spellings = {folded: name for names in reversed(names_by_row) for folded, name in names.items()}
    return [Label(kind=kind, name=spellings[folded], documents=counts[folded]) for folded in sorted(counts)]


def _known(rows: list[Row], kind: LabelKind, asked: list[str]) -> set[str]:
    names = {label.name.casefold(): label.name for label in _labels(rows, kind)} if asked else {}
    for name in (name for name in asked if name.casefold() not in names):
        some = ", ".join(list(names.values())[:MAX_NAMED_IN_ERROR]) or "none"
        more = ", and more" if len(names) > MAX_NAMED_IN_ERROR else ""
        raise Problem(404, f"{kind}_not_found", f"No document has the {kind} “{name}”. There are: {some}{more}.")
    return {name.casefold() for name in asked}
