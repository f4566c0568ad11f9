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


class ResolvedResult(BaseModel):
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


_SHEET = TypeAdapter(list[ResolvedResult])


async def read_results(
    graph: Graph | Transaction,
    *,
    paper_ids: list[str] | None = None,
    family_keys: Iterable[str] | None = None,
    like: list[ResolvedResult] | None = None,
) -> list[ResolvedResult]:
    """Those of some papers, on some families of data sets, or both. `like` narrows them to its methods or values.

    They come from the linker's sheets, which cost far less to read than each result's edges. A paper has none
    until the linker reaches it, and none if it is from a gold graph or was linked by an earlier release.
    """
    keys = None if family_keys is None else sorted(set(family_keys))
    papers = (await graph.one(QUERIES["read_sheets"], paper_ids=paper_ids, family_keys=keys))["papers"]
    results = [result for paper in papers for result in _read_sheets(paper)]
    if others := [paper["paper_id"] for paper in papers if paper["document_ids"] and not paper["has_sheets"]]:
        results += await resolve_results(graph, others, keys)
    return _in_order(_alike(results, like) if like is not None else results)


async def resolve_results(
    graph: Graph | Transaction, paper_ids: list[str], family_keys: list[str] | None = None, *, with_links: bool = True
) -> list[ResolvedResult]:
    """From the evidence itself. The links are `quoted_from` and `corrected_by`, which no sheet holds."""
    row = await graph.one(QUERIES["read_runs"], paper_ids=paper_ids, family_keys=family_keys, with_links=with_links)
    return _in_order(_SHEET.validate_python(row["runs"]))


def results_json(results: list[ResolvedResult]) -> str:
    return _SHEET.dump_json(results, exclude_defaults=True).decode()


def _read_sheets(paper: Row) -> list[ResolvedResult]:
    """A document that is being erased is hidden at once, before the linker has taken it off the sheets."""
    results = [result for sheet in paper["sheets"] for result in _SHEET.validate_json(sheet)]
    quotations, corrections = json.loads(paper["quotations"]), dict(paper["corrections"])
    for result in (result for result in results if result.id in quotations or result.id in corrections):
        result.quoted_from, result.corrected_by = quotations.get(result.id), corrections.get(result.id)
    return [result for result in results if result.document_id in paper["document_ids"]]


def _in_order(results: list[ResolvedResult]) -> list[ResolvedResult]:
    return sorted(results, key=lambda result: (result.document_id, result.position))


def _alike(results: list[ResolvedResult], like: list[ResolvedResult]) -> list[ResolvedResult]:
    method_ids = {result.method.id for result in like}
    # With its neighbours, since one of two printings of a number may be rounded.
    tenths = {result.value * 10 // 1 + step for result in like for step in (-1, 0, 1)}
    return [result for result in results if result.method.id in method_ids or result.value * 10 // 1 in tenths]


def in_words(dataset: Thing, subset: str | None, split: Split | None, metric: Thing | None) -> str:
    return " ".join(part for part in (dataset.name, subset, split, metric.name if metric else None) if part)


def measure_alike(first: ResolvedResult, second: ResolvedResult) -> bool:
    """Whether both state the same data set, subset, split and metric."""
    return first.facets == second.facets


def may_measure_alike(first: ResolvedResult, second: ResolvedResult) -> bool:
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
