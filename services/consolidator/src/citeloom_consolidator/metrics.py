"""Prometheus metrics of memory's cycles. No label names a workspace or an owner."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import get_args

from prometheus_client import Counter, Histogram

from citeloom_common.errors import StoreDown, Superseded
from citeloom_common.records.schedule import CycleKind
from citeloom_common.worker.metrics import STAGE_BUCKETS

OUTCOMES = ("done", "failed", "interrupted")

CYCLES = Counter("citeloom_cycles", "Cycles of memory, by how they ended.", ["kind", "outcome"])
CYCLE_SECONDS = Histogram("citeloom_cycle_seconds", "Time of one cycle's steps.", ["kind"], buckets=STAGE_BUCKETS)


def start_at_zero() -> None:
    """Prometheus sees no increase in a series that is born at 1, and would miss the first failure."""
    for kind in get_args(CycleKind):
        CYCLE_SECONDS.labels(kind)
        for outcome in OUTCOMES:
            CYCLES.labels(kind, outcome)


@contextmanager
def measured(kind: CycleKind) -> Iterator[None]:
    """An outage, a lost lease or a shutdown counts as interrupted and not as failed, since the cycle runs again."""
    began, outcome = time.monotonic(), "interrupted"
    try:
        yield
        outcome = "done"
    except (StoreDown, Superseded):
        raise
    except Exception:
        outcome = "failed"
        raise
    finally:
        CYCLES.labels(kind, outcome).inc()
        CYCLE_SECONDS.labels(kind).observe(time.monotonic() - began)
