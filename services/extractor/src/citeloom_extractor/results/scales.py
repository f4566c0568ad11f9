"""Putting percentages on one scale, from 0 to 100, however a table writes them."""

from collections import defaultdict
from collections.abc import Hashable
from typing import NamedTuple

from citeloom_extractor.results.axes import ResultCell
from citeloom_extractor.results.measures import Measure
from citeloom_extractor.results.values import Value

_PERCENT = 100
_DIGITS = 6


class CellNumber(NamedTuple):
    """One number of a cell, and what it measures."""

    result_cell: ResultCell
    part: int
    value: Value
    measure: Measure


def on_one_scale(numbers: list[CellNumber], *, caption_says_percent: bool) -> list[CellNumber]:
    """A series with no value above 1 is in fractions, unless it is an error rate whose neighbours are percentages."""
    largest: dict[Hashable, float] = defaultdict(float)
    for result_cell, part, value, measure in numbers:
        is_marked = value.is_percent or any("%" in facets.label.text for facets in result_cell.path)
        for key in ((result_cell.series, part), measure.metric and measure.metric.metric):
            largest[key] = max(largest[key], _PERCENT if is_marked else abs(value.number))

    def is_fraction(number: CellNumber) -> bool:
        metric = number.measure.metric.metric if number.measure.metric else None
        if metric is None or not metric.percent or largest[number.result_cell.series, number.part] > 1:
            return False
        return bool(metric.higher_is_better) or (largest[metric] <= 1 and not caption_says_percent)

    return [_scaled(number) if is_fraction(number) else _checked(number) for number in numbers]


def _scaled(number: CellNumber) -> CellNumber:
    value, measure = number.value, number.measure
    if measure.metric and not measure.metric.metric.higher_is_better:
        measure.doubts.append("scale_unclear")
    spread = value.spread and round(value.spread * _PERCENT, _DIGITS)
    return number._replace(value=value._replace(number=round(value.number * _PERCENT, _DIGITS), spread=spread))


def _checked(number: CellNumber) -> CellNumber:
    metric = number.measure.metric.metric if number.measure.metric else None
    is_signed = metric is not None and ("correlation" in metric.name or not metric.percent)
    if (metric and metric.percent and number.value.number > _PERCENT) or (number.value.number < 0 and not is_signed):
        number.measure.doubts.append("out_of_range")
    return number
