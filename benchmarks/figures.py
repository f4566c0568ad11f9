"""Timing an action, and printing figures beside their targets."""

import sys
import time
from collections.abc import Callable
from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    value: float
    most: float


def seconds_of(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


def report(figures: list[Figure]) -> None:
    """Exits with 1 if one is short."""
    for name, value, most in figures:
        print(f"{name:60} {value:8.2f}  at most {most:<5g} {'' if value <= most else 'SHORT'}")
    sys.exit(any(value > most for _, value, most in figures))
