"""The session, daily and weekly cycles: when each is due, running it, and its log. Days and weeks are UTC."""

from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from functools import partial

from citeloom_common.errors import StoreDown, Superseded
from citeloom_common.graph.store import Row, Transaction, queries_beside
from citeloom_common.jobs.job import Cause
from citeloom_common.records.schedule import CycleKind, CycleRun, cycle_id, save_run
from citeloom_consolidator import metrics, steps
from citeloom_consolidator.context import PassContext
from citeloom_domain.text.periods import period_around

QUERIES = queries_beside(__file__)
# Otherwise a wake time in the past would keep a replica on one owner.
MIN_PASS_INTERVAL = timedelta(seconds=1)
RUNS_KEPT = 500


def current_periods(now: datetime) -> dict[CycleKind, str]:
    """A cycle runs once per period. Decay is computed from dates, so one run makes up for any that were missed."""
    day = now.astimezone(UTC).date()
    return {"daily": day.isoformat(), "weekly": period_around(day, "week").first.isoformat()}


def next_pass_at(context: PassContext) -> datetime:
    midnight = datetime.combine(context.now.astimezone(UTC).date() + timedelta(days=1), time(), UTC)
    return max(context.now + MIN_PASS_INTERVAL, min([midnight, *context.wake_times])).astimezone(UTC)


class CycleFailed(Exception):
    """A cycle failed, and the failure is already logged."""


async def run_due_cycles(context: PassContext, schedule: Row) -> None:
    await _run_requests(context)
    for session_id in [each for find in steps.IDLE_SESSIONS for each in await find(context)]:
        idle = {"id": cycle_id(context.owner), "session_id": session_id, "requested_at": context.now}
        await _run_cycle(context, CycleRun(kind="session", trigger="idle", **idle))
    for kind, period in current_periods(context.now).items():
        done, noted = schedule[f"{kind}_done"], {f"{kind}_done": period}
        if done is None:  # A new owner has nothing to age yet.
            await context.write(partial(context.update_owner, noted))
        elif done < period:
            due = {"id": cycle_id(context.owner, f"{kind}-{period}"), "requested_at": context.now}
            await _run_cycle(context, CycleRun(kind=kind, trigger="schedule", **due), noted)


async def _run_requests(context: PassContext) -> None:
    """Resumes requested runs. An interrupted scheduled run is only marked failed, since it is still due."""
    for run in map(CycleRun.of, await context.read(QUERIES["read_requests"])):
        if run.trigger == "request":
            await _run_cycle(context, run)
        else:
            cause = Cause(code="interrupted", message="It was cut off, and is run again.")
            failed = run.model_copy(update={"status": "failed", "error": cause})
            await context.write(partial(_save, context, failed, {}))


async def _run_cycle(parent: PassContext, run: CycleRun, periods: Row | None = None) -> None:
    models = None if run.dry_run else parent.models
    context = replace(parent, counts=Counter(), warnings=[], models=models)
    context = replace(context, cycle_id=run.id, is_dry=run.dry_run, session_id=run.session_id)
    await parent.write(partial(_save, parent, run.model_copy(update={"status": "running"}), {}))
    try:
        with metrics.measured(run.kind):
            for step in steps.CYCLES[run.kind]:
                await step(context)
    except (StoreDown, Superseded):
        raise
    except Exception as error:
        await _finish(parent, _ended(context, run, error), {})
        raise CycleFailed from error
    await _finish(parent, _ended(context, run), periods or {})


async def _finish(parent: PassContext, run: CycleRun, periods: Row) -> None:
    await parent.write(partial(_save, parent, run, periods))
    if parent.queue:
        await parent.queue.signal(parent.workspace.name, run.id)


async def log_failure(context: PassContext, error: Exception) -> None:
    """Logs a failed pass once a day, however often it is retried."""
    if not isinstance(error, CycleFailed):
        name = f"upkeep-{current_periods(context.now)['daily']}"
        run = CycleRun(id=cycle_id(context.owner, name), kind="upkeep", trigger="change", requested_at=context.now)
        await context.write(partial(_save, context, _ended(context, run, error), {}))


def _ended(context: PassContext, run: CycleRun, error: Exception | None = None) -> CycleRun:
    outcome = {"status": "failed" if error else "done", "error": error and Cause.of(error), "finished_at": context.now}
    return run.model_copy(update=outcome | {"counts": dict(+context.counts), "warnings": context.warnings})


async def _save(context: PassContext, run: CycleRun, periods: Row, transaction: Transaction) -> None:
    """Saves the run and its period in one transaction, so a cycle that is logged as done never runs again."""
    await save_run(transaction, context.owner, run)
    if periods:
        await context.update_owner(periods, transaction)
        await transaction.rows(QUERIES["trim_log"], user=context.owner, kept=RUNS_KEPT)
