"""Timing an action, and printing figures beside their targets."""

import statistics
import sys
import time
from collections.abc import Callable, Iterable
from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    value: float
    # None for a figure that only explains another.
    most: float | None = None


def seconds_of(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


def slow_end(seconds: list[float]) -> float:
    """The 95th percentile."""
    return statistics.quantiles(seconds, n=20, method="inclusive")[-1]


def report(figures: Iterable[Figure]) -> None:
    """Prints each as it comes, since a run may take an hour. Exits with 1 if one is short."""
    short = False
    for name, value, most in figures:
        verdict = "" if most is None else f"at most {most:<5g} {'' if value <= most else 'SHORT'}"
        print(f"{name:72} {value:8.2f}  {verdict}", flush=True)
        short |= most is not None and value > most
    sys.exit(short)
