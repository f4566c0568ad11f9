"""Ageing, as functions of dates alone. Times are seconds since 1970, which is how lists of them are stored."""

from collections.abc import Iterable
from math import prod

from citeloom_common.graph.store import Row
from citeloom_consolidator.context import Run

DAY = 86_400
DECIMALS = 4


def halved(age: float, half_life_days: float) -> float:
    """What is left after `age` seconds."""
    return float(0.5 ** (max(0.0, age) / (half_life_days * DAY)))


def together(parts: Iterable[float]) -> float:
    """Each part closes its share of the gap to 1."""
    return 1 - prod(1 - part for part in parts)


def remark_strength(age: float, episodic_days: float, half_life_days: float) -> float:
    return round(halved(age - episodic_days * DAY, half_life_days), DECIMALS)


def since(episode: Row) -> int:
    """When its age begins. An imported history is as young as its import."""
    return int(max(episode["said"], episode["stored"]))


def stale_before(run: Run) -> float:
    """Nothing that was said, stored or restored since then is archived."""
    return run.now.timestamp() - run.settings.episodic_days * DAY
