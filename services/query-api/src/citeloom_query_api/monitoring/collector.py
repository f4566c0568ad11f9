"""Gauges of the whole install, read from the graph. They outlast a restart, and the death of a stage's last worker.

Every API process reports the same values, so a query takes their `max` and never their sum.
"""

import time
from collections.abc import Iterator, Sequence
from datetime import datetime

from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from citeloom_common.graph.store import Graph, Row, queries_beside
from citeloom_common.jobs.job import ROUTES

QUERIES = queries_beside(__file__)
STATES = ("pending", "paused", "dead_letter")
REASONS = ("change", "schedule")
OWNER_GAUGES = {
    "owners": ("citeloom_owners_due", "Users and libraries that wait for the consolidator."),
    "failing": ("citeloom_owners_failing", "Those of them whose last visit failed."),
    "seconds": ("citeloom_owner_wait_seconds", "The longest that one of them has waited."),
}
# A refresh may hang while another thread still serves the metrics.
FRESH_SECONDS = 60.0


class BacklogCollector(Collector):
    """Reports the last count, or nothing once that is old, since an old value would hide a growing backlog."""

    def __init__(self) -> None:
        self._gauges: Sequence[GaugeMetricFamily] = ()
        self._refreshed_at = 0.0

    def collect(self) -> Sequence[GaugeMetricFamily]:
        return self._gauges if time.monotonic() - self._refreshed_at < FRESH_SECONDS else ()

    def clear(self) -> None:
        self._gauges = ()

    async def refresh(self, graph: Graph, now: datetime) -> None:
        try:
            jobs = await graph.read(QUERIES["count_open_jobs"], topics=[topic.value for topic in ROUTES])
            jobs += await graph.read(QUERIES["count_dead_letters"])
            owners = await graph.read(QUERIES["count_due_owners"], now=now)
        except Exception:
            self.clear()
            raise
        self._gauges, self._refreshed_at = [*_job_gauges(jobs), *_owner_gauges(owners)], time.monotonic()


def _job_gauges(rows: list[Row]) -> Iterator[GaugeMetricFamily]:
    found = {(row["topic"], row["state"]): row for row in rows}
    jobs = GaugeMetricFamily("citeloom_jobs", "Jobs that are not done.", labels=["stage", "topic", "state"])
    age = GaugeMetricFamily(
        "citeloom_backlog_age_seconds", "The longest that a pending job has not moved.", labels=["stage", "topic"]
    )
    for topic, route in ROUTES.items():
        for state in STATES:
            jobs.add_metric([route.stage, topic, state], _value(found.get((topic, state)), "jobs"))
        age.add_metric([route.stage, topic], _value(found.get((topic, "pending")), "seconds"))
    yield from (jobs, age)


def _owner_gauges(rows: list[Row]) -> Iterator[GaugeMetricFamily]:
    found = {row["reason"]: row for row in rows}
    for column, (name, meaning) in OWNER_GAUGES.items():
        gauge = GaugeMetricFamily(name, meaning, labels=["reason"])
        for reason in REASONS:
            gauge.add_metric([reason], _value(found.get(reason), column))
        yield gauge


def _value(row: Row | None, column: str) -> float:
    """A write during the count can make an age negative, or leave none."""
    return max(0.0, float(row[column] or 0)) if row else 0.0
