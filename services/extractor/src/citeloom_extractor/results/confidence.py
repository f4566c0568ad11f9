"""How sure a result is. A wrong number on a leaderboard is worse than a missing one, so doubtful ones are held."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable

from citeloom_domain.text.names import plain_name
from citeloom_extractor.paper.model import ExtractedResult

HELD_BELOW = 0.7
# Each doubt multiplies the confidence by its factor.
DOUBTS = {
    "dataset_from_caption": 0.95,
    "dataset_from_text": 0.85,
    "dataset_from_paper": 0.85,
    "dataset_from_section": 0.65,
    "dataset_from_model": 0.8,
    "dataset_unproven": 0.9,
    "dataset_ambiguous": 0.6,
    "dataset_unknown": 0.2,
    "method_inherited": 0.9,
    "method_described": 0.85,
    "method_unnamed": 0.5,
    "metric_unknown": 0.9,
    "metric_from_model": 0.9,
    # A column that names no dataset, such as an average, among columns that do.
    "among_datasets": 0.6,
    # A lost decimal point makes 7.3 into 73.
    "read_by_ocr": 0.65,
    "no_caption": 0.8,
    # An "a/b" cell whose parts nothing explains.
    "parts_unexplained": 0.5,
    "out_of_range": 0.4,
    "scale_unclear": 0.6,
    # A cell across two columns, or a table whose cells overlap.
    "irregular_grid": 0.65,
    # The same table gives another number for the same measurement, so some label was not understood.
    "conflict": 0.5,
}


def confidence(doubts: Iterable[str]) -> float:
    return round(math.prod(DOUBTS[doubt] for doubt in set(doubts)), 2)


def assign_confidence(results: list[ExtractedResult]) -> list[ExtractedResult]:
    """Takes one table's results. Two different numbers for the same measurement are both marked as conflicts."""
    values: dict[Hashable, set[float]] = defaultdict(set)
    for result in results:
        values[_measurement(result)].add(result.value)
    for result in results:
        if len(values[_measurement(result)]) > 1 and "parts_unexplained" not in result.doubts:
            result.doubts.append("conflict")
        result.confidence = confidence(result.doubts)
        result.held = result.confidence < HELD_BELOW
    return results


def _measurement(result: ExtractedResult) -> Hashable:
    names = (plain_name(named.name) if named else None for named in (result.dataset, result.metric))
    return (result.method.name, *names, result.split, result.subset, result.setting, result.origin)


def needs_only_its_parts(doubts: list[str]) -> bool:
    """Whether a number of an "a/b" cell would be sure, if another table showed which part it is."""
    return "parts_unexplained" in doubts and confidence(set(doubts) - {"parts_unexplained"}) >= HELD_BELOW
