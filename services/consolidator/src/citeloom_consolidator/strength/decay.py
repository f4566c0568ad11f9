"""Ageing, as functions of dates alone. Times are seconds since 1970, which is how lists of them are stored."""

from collections.abc import Iterable
from math import prod

from citeloom_common.graph.store import Row
from citeloom_consolidator.context import PassContext

DAY = 86_400
DECIMALS = 4


def decay_factor(age: float, half_life_days: float) -> float:
    """What is left after `age` seconds."""
    return float(0.5 ** (max(0.0, age) / (half_life_days * DAY)))


def combined_weight(parts: Iterable[float]) -> float:
    """Each part closes its share of the gap to 1."""
    return 1 - prod(1 - part for part in parts)


def episodic_strength(age: float, episodic_days: float, half_life_days: float) -> float:
    return round(decay_factor(age - episodic_days * DAY, half_life_days), DECIMALS)


def age_start(episode: Row) -> int:
    """When its age begins. An imported history is as young as its import."""
    return int(max(episode["said"], episode["stored"]))


def stale_before(run: PassContext) -> float:
    """Nothing that was said, stored or restored since then is archived."""
    return run.now.timestamp() - run.settings.episodic_days * DAY
