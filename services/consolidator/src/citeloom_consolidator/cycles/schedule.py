"""When cycles are due. Days and weeks are those of UTC, and a week begins on Monday."""

from datetime import UTC, datetime, time, timedelta

from citeloom_common.consolidation.cycles import CycleKind
from citeloom_consolidator.run import Run
from citeloom_domain.text.periods import period_around

# So that an alarm which is already past cannot keep a replica on one owner.
SOONEST_VISIT = timedelta(seconds=1)


def current_periods(now: datetime) -> dict[CycleKind, str]:
    """A cycle runs once in each. Ageing is reckoned from dates, so one run makes up for any number that were missed."""
    day = now.astimezone(UTC).date()
    return {"daily": day.isoformat(), "weekly": period_around(day, "week").first.isoformat()}


def next_visit(run: Run) -> datetime:
    midnight = datetime.combine(run.now.astimezone(UTC).date() + timedelta(days=1), time(), UTC)
    return max(run.now + SOONEST_VISIT, min([midnight, *run.alarms])).astimezone(UTC)
