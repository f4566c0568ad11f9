"""Which earlier number each of a paper's results repeats, reproduces or corrects."""

from collections import defaultdict
from collections.abc import Iterator

from citeloom_domain.research.families import may_be_one_size
from citeloom_domain.research.results import ResolvedResult, may_measure_alike, measure_alike, same_number
from citeloom_linker.links.evidence import Account, Edge

WIDEST_ROUNDING = 0.06


def number_edges(own: list[ResolvedResult], cited: list[ResolvedResult], account: Account) -> Iterator[Edge]:
    """`cited` are the runs of the papers that it cites."""
    corrected_ids = account.corrected_ids
    reproduced_ids = {name.entity_id for name in account.names if "reproduces" in name.roles}
    index = _RunIndex(cited)
    for run in (run for run in own if run.origin != "proposed" or corrected_ids):
        earlier = [other for other in index.akin(run) if may_measure_alike(run, other)]
        if source := _source(run, earlier):
            yield Edge(run.id, "QUOTED_FROM", source.id, {"differs": False})
        elif run.open_part is not None:
            continue
        elif targets := _corrected(run, own, [other for other in earlier if other.paper_id in corrected_ids]):
            yield from (Edge(run.id, "CORRECTS", target.id, {"date": run.date}) for target in targets)
        elif run.origin == "quoted" and run.is_cited_in_row and (source := _stated_source(run, earlier)):
            yield Edge(run.id, "QUOTED_FROM", source.id, {"differs": True})
        elif _is_reproduction(run, reproduced_ids) and (original := _original(run, earlier)):
            yield Edge(run.id, "REPRODUCES", original.id)


class _RunIndex:
    """Spares comparing each run with every other, which two long tables on one dataset would make slow."""

    def __init__(self, runs: list[ResolvedResult]) -> None:
        self._runs = sorted(runs, key=_authority)
        self._places: dict[tuple[str, str | float], list[int]] = defaultdict(list)
        for place, run in enumerate(self._runs):
            for key in (run.method.id, run.value // WIDEST_ROUNDING):
                self._places[run.dataset.family, key].append(place)

    def akin(self, run: ResolvedResult) -> list[ResolvedResult]:
        """Those on its dataset's family that share its method or value, as every link does. In order of authority."""
        band = run.value // WIDEST_ROUNDING
        keys = (run.method.id, band - 1, band, band + 1)
        near = (
            self._runs[place] for place in sorted({p for key in keys for p in self._places[run.dataset.family, key]})
        )
        return [
            other
            for other in near
            if run.method.id == other.method.id or abs(run.value - other.value) < WIDEST_ROUNDING
        ]


def _is_reproduction(run: ResolvedResult, reproduced_ids: set[str]) -> bool:
    """A study need not mark each of its rows."""
    return run.origin == "reproduced" or (run.origin == "baseline_run" and run.method.id in reproduced_ids)


def _authority(run: ResolvedResult) -> tuple[bool, bool, bool, bool, str, str]:
    return run.origin != "proposed", run.origin == "quoted", run.is_superseded, run.is_variant, run.date, run.id


def _source(run: ResolvedResult, earlier: list[ResolvedResult]) -> ResolvedResult | None:
    """The same number for the same method. Under another name it must be the cited paper's own."""
    if run.origin in ("proposed", "reproduced"):
        return None
    matches = [
        other
        for other in earlier
        if same_number(run.value, other.value) and _is_older(other, run) and _may_be_one_method(run, other)
    ]
    return next((other for other in matches if other.paper_id == run.cited_paper_id), next(iter(matches), None))


def _is_older(other: ResolvedResult, run: ResolvedResult) -> bool:
    """A later revision may cite a paper that quoted it, and two papers must not each be the other's source."""
    return other.origin == "proposed" or (other.date, other.paper_id) < (run.date, run.paper_id)


def _may_be_one_method(run: ResolvedResult, other: ResolvedResult) -> bool:
    if other.origin == "proposed" and other.paper_id == run.cited_paper_id:
        return True
    is_akin = run.method.family == other.method.family and may_be_one_size(run.method.name, other.method.name)
    return run.method.id == other.method.id or is_akin


def _stated_source(run: ResolvedResult, earlier: list[ResolvedResult]) -> ResolvedResult | None:
    """What the paper cited in its row gives for exactly this. Anything looser would flag other runs."""
    there = [other for other in earlier if other.paper_id == run.cited_paper_id and other.open_part is None]
    same = [
        other
        for other in there
        if other.method.id == run.method.id and measure_alike(run, other) and run.is_ensemble == other.is_ensemble
        if not other.is_superseded
    ]
    return min(same, key=lambda other: abs(other.value - run.value), default=None)


def _corrected(run: ResolvedResult, own: list[ResolvedResult], earlier: list[ResolvedResult]) -> list[ResolvedResult]:
    """Where the erratum repeats the wrong number, that picks it out from other runs of the method."""
    same = [other for other in earlier if other.method.id == run.method.id and run.origin != "quoted"]
    if not same:
        return []
    repeated = [
        each.value for each in own if each is not run and each.method == run.method and measure_alike(each, run)
    ]
    picked = [other for other in same if other.value in repeated]
    return picked or (same if len({other.value for other in same if not other.is_superseded}) == 1 else [])


def _original(run: ResolvedResult, earlier: list[ResolvedResult]) -> ResolvedResult | None:
    proposed = (other for other in earlier if other.origin == "proposed" and not other.is_ensemble)
    return next((other for other in proposed if other.method.id == run.method.id), None)
