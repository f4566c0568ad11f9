"""Reading resolved results, from the linker's materialised JSON where a paper has it, or else from the evidence."""

import json
from collections.abc import Iterable

from pydantic import TypeAdapter

from citeloom_common.graph.store import Graph, Row, Transaction, queries_beside
from citeloom_domain.research.results import ResolvedResult

QUERIES = queries_beside(__file__)


_RESULTS = TypeAdapter(list[ResolvedResult])


async def read_results(
    graph: Graph | Transaction,
    *,
    paper_ids: list[str] | None = None,
    family_keys: Iterable[str] | None = None,
    like: list[ResolvedResult] | None = None,
) -> list[ResolvedResult]:
    """The results of some papers, on some families of datasets, or both. `like` keeps similar methods or values.

    Materialised results cost far less to read than each result's edges. A paper has none
    until the linker reaches it, and none if it is from a gold graph or was linked by an earlier release.
    """
    keys = None if family_keys is None else sorted(set(family_keys))
    papers = (await graph.one(QUERIES["read_materialised_results"], paper_ids=paper_ids, family_keys=keys))["papers"]
    results = [result for paper in papers for result in _materialised(paper)]
    if others := [paper["paper_id"] for paper in papers if paper["document_ids"] and not paper["is_materialised"]]:
        results += await resolve_results(graph, others, keys)
    return _in_order(_alike(results, like) if like is not None else results)


async def resolve_results(
    graph: Graph | Transaction, paper_ids: list[str], family_keys: list[str] | None = None, *, with_links: bool = True
) -> list[ResolvedResult]:
    """From the evidence itself. The links are `quoted_from` and `corrected_by`, which are not materialised."""
    row = await graph.one(
        QUERIES["resolve_results"], paper_ids=paper_ids, family_keys=family_keys, with_links=with_links
    )
    return _in_order(_RESULTS.validate_python(row["results"]))


def results_json(results: list[ResolvedResult]) -> str:
    return _RESULTS.dump_json(results, exclude_defaults=True).decode()


def _materialised(paper: Row) -> list[ResolvedResult]:
    """A document that is being erased is hidden at once, before the linker has dropped its results."""
    results = [result for stored in paper["by_family"] for result in _RESULTS.validate_json(stored)]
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
