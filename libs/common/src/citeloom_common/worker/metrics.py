"""Prometheus metrics of a worker. No label names a workspace or a source."""

from collections.abc import Iterable

from prometheus_client import Counter, Gauge, Histogram

STAGE_BUCKETS = (0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300, 1800)
OUTCOMES = ("finished", "retried", "dead_letter", "paused", "superseded", "too_new", "unreadable", "unhandled")

MESSAGES = Counter("citeloom_messages", "Messages handled, by how they ended.", ["stage", "outcome"])
STAGE_SECONDS = Histogram("citeloom_stage_seconds", "Time of one attempt at a stage.", ["stage"], buckets=STAGE_BUCKETS)
IN_HAND = Gauge("citeloom_messages_in_hand", "Messages that this worker holds now.", ["stage"])
BACKLOG = Gauge("citeloom_backlog", "Messages waiting or in hand, across all workers.", ["topic"])
SWEPT = Counter("citeloom_swept", "Jobs that had no message and were published again.", ["topic"])
READY = Gauge("citeloom_ready", "1 while this process can do its work.")


def start_at_zero(stage: str, topics: Iterable[str]) -> None:
    """Prometheus sees no increase in a series that is born at 1, and would miss the first dead letter."""
    STAGE_SECONDS.labels(stage)
    IN_HAND.labels(stage)
    for outcome in OUTCOMES:
        MESSAGES.labels(stage, outcome)
    for topic in topics:
        SWEPT.labels(topic)
