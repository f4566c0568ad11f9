"""Decay, as functions of dates alone. Times are Unix seconds, as in the stored lists of times."""

from collections.abc import Iterable
from math import prod

from citeloom_common.graph.store import Row
from citeloom_consolidator.context import PassContext

DAY = 86_400
DECIMALS = 4


def decay_factor(age: float, half_life_days: float) -> float:
    """The share of a weight that is left after `age` seconds."""
    return float(0.5 ** (max(0.0, age) / (half_life_days * DAY)))


def combined_weight(parts: Iterable[float]) -> float:
    """Noisy-or: each part closes its share of the gap to 1."""
    return 1 - prod(1 - part for part in parts)


def episodic_strength(age: float, episodic_days: float, half_life_days: float) -> float:
    return round(decay_factor(age - episodic_days * DAY, half_life_days), DECIMALS)


def age_start(episode: Row) -> int:
    """When an episode starts to age. An imported history ages from its import."""
    return int(max(episode["said"], episode["stored"]))


def stale_before(context: PassContext) -> float:
    """Nothing that was said, stored or restored since then is archived."""
    return context.now.timestamp() - context.settings.episodic_days * DAY
