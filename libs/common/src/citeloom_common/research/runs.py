"""A result with its names resolved to entities, and when two of them measure the same thing."""

import json
from collections.abc import Iterable

from pydantic import BaseModel, TypeAdapter

from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Graph, Row, Transaction
from citeloom_domain.research.families import member_of
from citeloom_domain.research.terms import Origin, Split
from citeloom_domain.text.names import plain_name

QUERIES = queries_beside(__file__)
# Two printed numbers that are this close are one number, written with the same digits.
_SAME_DIGITS = 1e-9
_MAX_DECIMALS = 6


class Thing(BaseModel, frozen=True):
    id: str
    name: str

    @property
    def family(self) -> str:
        return member_of(self.name).family


class Run(BaseModel):
    """One number that a paper reports."""

    id: str
    paper_id: str
    document_id: str
    # When its paper first appeared: 2021, 2021-05 or 2021-05-10, and "" if that is unknown.
    date: str = ""
    method: Thing
    dataset: Thing
    metric: Thing | None = None
    higher_is_better: bool | None = None
    split: Split | None = None
    subset: str | None = None
    setting: str | None = None
    value: float
    origin: Origin
    table: str | None = None
    page: int = 1
    quote: str = ""
    # Whether its row only says how it differs from another, as "+ attention" does.
    is_variant: bool = False
    # The key of its data set's family, which a new name from the user does not change.
    family_key: str = ""
    # Whether its row is a phrase that the paper does not use as a name.
    is_described: bool = False
    # Whether a later version of its paper speaks in its place.
    is_superseded: bool = False
    # The paper that is cited beside its row, or else beside its method's name.
    cited_paper_id: str | None = None
    is_cited_in_row: bool = False
    # Its place in an "a/b" cell that its paper does not explain. It is held, unless other tables explain it.
    open_part: int | None = None
    # The ids of the result that it repeats, and of the one that corrects it.
    quoted_from: str | None = None
    corrected_by: str | None = None
    # Its place among its document's results.
    position: int = 0

    @property
    def is_measured(self) -> bool:
        """Whether its paper ran the method, rather than copy the number."""
        return self.origin != "quoted" and self.quoted_from is None

    @property
    def is_ensemble(self) -> bool:
        return any(word in f"{self.setting} {self.method.name}".lower() for word in ("ensemble", "ens."))

    @property
    def score(self) -> float:
        """The value, turned so that more is better."""
        return -self.value if self.higher_is_better is False else self.value

    @property
    def facets(self) -> tuple[str, ...]:
        """Its data set, subset, split and metric, with "" for what is not stated."""
        return self.dataset.id, plain_name(self.subset or ""), self.split or "", self.metric.id if self.metric else ""

    @property
    def measure(self) -> str:
        """In words: "FenBench linked dev F1"."""
        return in_words(self.dataset, self.subset, self.split, self.metric)


_SHEET = TypeAdapter(list[Run])


async def read_runs(
    graph: Graph | Transaction,
    *,
    paper_ids: list[str] | None = None,
    family_keys: Iterable[str] | None = None,
    like: list[Run] | None = None,
) -> list[Run]:
    """Those of some papers, on some families of data sets, or both. `like` narrows them to its methods or values.

    They come from the linker's sheets, which cost far less to read than each result's edges. A paper has none
    until the linker reaches it, and none if it is from a gold graph or was linked by an earlier release.
    """
    keys = None if family_keys is None else sorted(set(family_keys))
    papers = (await graph.one(QUERIES["read_sheets"], paper_ids=paper_ids, family_keys=keys))["papers"]
    runs = [run for paper in papers for run in _read_sheets(paper)]
    if others := [paper["paper_id"] for paper in papers if paper["document_ids"] and not paper["has_sheets"]]:
        runs += await resolve_runs(graph, others, keys)
    return _in_order(_alike(runs, like) if like is not None else runs)


async def resolve_runs(
    graph: Graph | Transaction, paper_ids: list[str], family_keys: list[str] | None = None, *, with_links: bool = True
) -> list[Run]:
    """From the evidence itself. The links are `quoted_from` and `corrected_by`, which no sheet holds."""
    row = await graph.one(QUERIES["read_runs"], paper_ids=paper_ids, family_keys=family_keys, with_links=with_links)
    return _in_order(_SHEET.validate_python(row["runs"]))


def write_sheet(runs: list[Run]) -> str:
    return _SHEET.dump_json(runs, exclude_defaults=True).decode()


def _read_sheets(paper: Row) -> list[Run]:
    """A document that is being erased is hidden at once, before the linker has taken it off the sheets."""
    runs = [run for sheet in paper["sheets"] for run in _SHEET.validate_json(sheet)]
    quotations, corrections = json.loads(paper["quotations"]), dict(paper["corrections"])
    for run in (run for run in runs if run.id in quotations or run.id in corrections):
        run.quoted_from, run.corrected_by = quotations.get(run.id), corrections.get(run.id)
    return [run for run in runs if run.document_id in paper["document_ids"]]


def _in_order(runs: list[Run]) -> list[Run]:
    return sorted(runs, key=lambda run: (run.document_id, run.position))


def _alike(runs: list[Run], like: list[Run]) -> list[Run]:
    method_ids = {run.method.id for run in like}
    # With its neighbours, since one of two printings of a number may be rounded.
    tenths = {run.value * 10 // 1 + step for run in like for step in (-1, 0, 1)}
    return [run for run in runs if run.method.id in method_ids or run.value * 10 // 1 in tenths]


def in_words(dataset: Thing, subset: str | None, split: Split | None, metric: Thing | None) -> str:
    return " ".join(part for part in (dataset.name, subset, split, metric.name if metric else None) if part)


def measure_alike(first: Run, second: Run) -> bool:
    """Whether both state the same data set, subset, split and metric."""
    return first.facets == second.facets


def may_measure_alike(first: Run, second: Run) -> bool:
    """Whether they agree wherever both say something. Tables often leave out the version, split or metric."""
    if first.dataset.id != second.dataset.id and not _is_some_version(first.dataset, second.dataset):
        return False
    return all(a == b or not (a and b) for a, b in zip(first.facets[1:], second.facets[1:], strict=True))


def _is_some_version(first: Thing, second: Thing) -> bool:
    """Whether one names a version of a data set, and the other names none."""
    return first.family == second.family and bool(member_of(first.name).size) != bool(member_of(second.name).size)


def is_earlier(date: str | None, than: str | None) -> bool:
    """Dates that differ only in precision leave the order unknown."""
    return bool(date and than and date < than and not than.startswith(date))


def same_number(first: float, second: float) -> bool:
    """Equal, or one is the other with its last decimals rounded off: 94.52 and 94.5."""
    decimals = max(1, min(_decimals(first), _decimals(second)))
    return abs(first - second) <= 0.5 * 10.0**-decimals + _SAME_DIGITS


def _decimals(value: float) -> int:
    return len(f"{value:.{_MAX_DECIMALS}f}".rstrip("0").partition(".")[2])
