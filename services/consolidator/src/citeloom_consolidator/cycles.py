"""The session, daily and weekly cycles: when each is due, running it, and its log. Days and weeks are UTC."""

from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from functools import partial

from citeloom_common.errors import StoreDown, Superseded
from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Row, Transaction
from citeloom_common.jobs.job import Cause
from citeloom_common.records.schedule import CycleKind, CycleRun, cycle_id, save_run
from citeloom_consolidator import metrics, steps
from citeloom_consolidator.context import PassContext
from citeloom_domain.memory import keys
from citeloom_domain.text.periods import period_around

# So that an alarm which is already past cannot keep a replica on one owner.
MIN_PASS_INTERVAL = timedelta(seconds=1)

QUERIES = queries_beside(__file__)
RUNS_KEPT = 500


def current_periods(now: datetime) -> dict[CycleKind, str]:
    """A cycle runs once in each. Ageing is reckoned from dates, so one run makes up for any number that were missed."""
    day = now.astimezone(UTC).date()
    return {"daily": day.isoformat(), "weekly": period_around(day, "week").first.isoformat()}


def next_pass_at(run: PassContext) -> datetime:
    midnight = datetime.combine(run.now.astimezone(UTC).date() + timedelta(days=1), time(), UTC)
    return max(run.now + MIN_PASS_INTERVAL, min([midnight, *run.alarms])).astimezone(UTC)


class CycleFailed(Exception):
    """It is in the log already."""


async def run_due_cycles(run: PassContext, agenda: Row) -> None:
    await _run_requests(run)
    for session_id in [each for find in steps.IDLE_SESSIONS for each in await find(run)]:
        idle = {"id": cycle_id(run.owner), "session_id": session_id, "requested_at": run.now}
        await _run_cycle(run, CycleRun(kind="session", trigger="idle", **idle))
    for kind, period in current_periods(run.now).items():
        done, noted = agenda[f"{kind}_done"], {f"{kind}_done": period}
        if done is None:  # A new owner has nothing to age yet.
            await run.write_query(QUERIES["note_periods"], owner_id=keys.owner_id(run.owner), periods=noted)
        elif done < period:
            due = {"id": cycle_id(run.owner, f"{kind}-{period}"), "requested_at": run.now}
            await _run_cycle(run, CycleRun(kind=kind, trigger="schedule", **due), noted)


async def _run_requests(run: PassContext) -> None:
    """Any other run that was cut off is due again anyway."""
    for entry in map(CycleRun.of, await run.read(QUERIES["read_requests"])):
        if entry.trigger == "request":
            await _run_cycle(run, entry)
        else:
            cause = Cause(code="interrupted", message="It was cut off, and is run again.")
            await run.write(partial(_save, run, entry.model_copy(update={"status": "failed", "error": cause}), {}))


async def _run_cycle(visit: PassContext, entry: CycleRun, periods: Row | None = None) -> None:
    models = None if entry.dry_run else visit.models
    run = replace(visit, counts=Counter(), warnings=[], models=models)
    run = replace(run, cycle_id=entry.id, is_dry=entry.dry_run, session_id=entry.session_id)
    await visit.write(partial(_save, visit, entry.model_copy(update={"status": "running"}), {}))
    try:
        with metrics.measured(entry.kind):
            for step in steps.CYCLES[entry.kind]:
                await step(run)
    except (StoreDown, Superseded):
        raise
    except Exception as error:
        await _finish(visit, _ended(run, entry, error), {})
        raise CycleFailed from error
    await _finish(visit, _ended(run, entry), periods or {})


async def _finish(visit: PassContext, entry: CycleRun, periods: Row) -> None:
    await visit.write(partial(_save, visit, entry, periods))
    if visit.queue:
        await visit.queue.signal(visit.workspace.name, entry.id)


async def log_failure(run: PassContext, error: Exception) -> None:
    """One entry for each day, however often it is tried again."""
    if not isinstance(error, CycleFailed):
        name = f"upkeep-{current_periods(run.now)['daily']}"
        entry = CycleRun(id=cycle_id(run.owner, name), kind="upkeep", trigger="change", requested_at=run.now)
        await run.write(partial(_save, run, _ended(run, entry, error), {}))


def _ended(run: PassContext, entry: CycleRun, error: Exception | None = None) -> CycleRun:
    outcome = {"status": "failed" if error else "done", "error": error and Cause.of(error), "finished_at": run.now}
    return entry.model_copy(update=outcome | {"counts": dict(+run.counts), "warnings": run.warnings})


async def _save(run: PassContext, entry: CycleRun, periods: Row, transaction: Transaction) -> None:
    """With the period that it settles, so that a cycle which is logged as done is never run again."""
    await save_run(transaction, run.owner, entry)
    if periods:
        await transaction.rows(QUERIES["note_periods"], owner_id=keys.owner_id(run.owner), periods=periods)
        await transaction.rows(QUERIES["trim_log"], user=run.owner, kept=RUNS_KEPT)
