"""Which earlier number each of a paper's results repeats, reproduces or corrects."""

from collections import defaultdict
from collections.abc import Iterator

from citeloom_domain.research.families import may_be_one_size
from citeloom_domain.research.results import ResolvedResult, may_measure_alike, measure_alike, same_number
from citeloom_linker.links.evidence import Edge, PaperEvidence

WIDEST_ROUNDING = 0.06


def number_edges(own: list[ResolvedResult], cited: list[ResolvedResult], paper: PaperEvidence) -> Iterator[Edge]:
    """`cited` are the results of the papers that it cites."""
    corrected_ids = paper.corrected_ids
    reproduced_ids = {name.entity_id for name in paper.names if "reproduces" in name.roles}
    index = _ResultIndex(cited)
    for result in (result for result in own if result.origin != "proposed" or corrected_ids):
        earlier = [other for other in index.related(result) if may_measure_alike(result, other)]
        if source := _source(result, earlier):
            yield Edge(result.id, "QUOTED_FROM", source.id, {"differs": False})
        elif result.open_part is not None:
            continue
        elif targets := _corrected(result, own, [other for other in earlier if other.paper_id in corrected_ids]):
            yield from (Edge(result.id, "CORRECTS", target.id, {"date": result.date}) for target in targets)
        elif result.origin == "quoted" and result.is_cited_in_row and (source := _stated_source(result, earlier)):
            yield Edge(result.id, "QUOTED_FROM", source.id, {"differs": True})
        elif _is_reproduction(result, reproduced_ids) and (original := _original(result, earlier)):
            yield Edge(result.id, "REPRODUCES", original.id)


class _ResultIndex:
    """Spares comparing each result with every other, which two long tables on one dataset would make slow."""

    def __init__(self, results: list[ResolvedResult]) -> None:
        self._results = sorted(results, key=_authority)
        self._places: dict[tuple[str, str | float], list[int]] = defaultdict(list)
        for place, result in enumerate(self._results):
            for key in (result.method.id, result.value // WIDEST_ROUNDING):
                self._places[result.dataset.family, key].append(place)

    def related(self, result: ResolvedResult) -> list[ResolvedResult]:
        """Those on its dataset's family that share its method or value, as every link does. In order of authority."""
        band = result.value // WIDEST_ROUNDING
        keys = (result.method.id, band - 1, band, band + 1)
        places = {place for key in keys for place in self._places[result.dataset.family, key]}
        near = (self._results[place] for place in sorted(places))
        return [
            other
            for other in near
            if result.method.id == other.method.id or abs(result.value - other.value) < WIDEST_ROUNDING
        ]


def _is_reproduction(result: ResolvedResult, reproduced_ids: set[str]) -> bool:
    """A study need not mark each of its rows."""
    return result.origin == "reproduced" or (result.origin == "baseline_run" and result.method.id in reproduced_ids)


def _authority(result: ResolvedResult) -> tuple[bool, bool, bool, bool, str, str]:
    return (
        result.origin != "proposed",
        result.origin == "quoted",
        result.is_superseded,
        result.is_variant,
        result.date,
        result.id,
    )


def _source(result: ResolvedResult, earlier: list[ResolvedResult]) -> ResolvedResult | None:
    """The same number for the same method. Under another name it must be the cited paper's own."""
    if result.origin in ("proposed", "reproduced"):
        return None
    matches = [
        other
        for other in earlier
        if same_number(result.value, other.value) and _is_older(other, result) and _may_be_one_method(result, other)
    ]
    return next((other for other in matches if other.paper_id == result.cited_paper_id), next(iter(matches), None))


def _is_older(other: ResolvedResult, result: ResolvedResult) -> bool:
    """A later revision may cite a paper that quoted it, and two papers must not each be the other's source."""
    return other.origin == "proposed" or (other.date, other.paper_id) < (result.date, result.paper_id)


def _may_be_one_method(result: ResolvedResult, other: ResolvedResult) -> bool:
    if other.origin == "proposed" and other.paper_id == result.cited_paper_id:
        return True
    is_related = result.method.family == other.method.family and may_be_one_size(result.method.name, other.method.name)
    return result.method.id == other.method.id or is_related


def _stated_source(result: ResolvedResult, earlier: list[ResolvedResult]) -> ResolvedResult | None:
    """What the paper cited in its row gives for exactly this. Anything looser would flag other results."""
    there = [other for other in earlier if other.paper_id == result.cited_paper_id and other.open_part is None]
    same = [
        other
        for other in there
        if other.method.id == result.method.id
        and measure_alike(result, other)
        and result.is_ensemble == other.is_ensemble
        if not other.is_superseded
    ]
    return min(same, key=lambda other: abs(other.value - result.value), default=None)


def _corrected(
    result: ResolvedResult, own: list[ResolvedResult], earlier: list[ResolvedResult]
) -> list[ResolvedResult]:
    """Where the erratum repeats the wrong number, that picks it out from other results of the method."""
    same = [other for other in earlier if other.method.id == result.method.id and result.origin != "quoted"]
    if not same:
        return []
    repeated = [
        each.value
        for each in own
        if each is not result and each.method == result.method and measure_alike(each, result)
    ]
    picked = [other for other in same if other.value in repeated]
    return picked or (same if len({other.value for other in same if not other.is_superseded}) == 1 else [])


def _original(result: ResolvedResult, earlier: list[ResolvedResult]) -> ResolvedResult | None:
    proposed = (other for other in earlier if other.origin == "proposed" and not other.is_ensemble)
    return next((other for other in proposed if other.method.id == result.method.id), None)
