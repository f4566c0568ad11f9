"""Keeps the API's gauges current, and with `api_health` serves them on `health_port` as a worker does.

The API's own `/metrics` needs a key, which Neo4j checks, so that route cannot report an outage of Neo4j.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

import structlog
from prometheus_client import REGISTRY, Gauge

from citeloom_common.errors import StoreDown
from citeloom_common.llm import metrics as llm_metrics
from citeloom_common.process.tasks import honour_cancellation
from citeloom_common.worker.health import Health, serve_health
from citeloom_query_api.answering.ask import pipeline
from citeloom_query_api.answering.chat import model as chat
from citeloom_query_api.base.context import Context
from citeloom_query_api.http.completions import completion
from citeloom_query_api.monitoring.collector import BacklogCollector
from citeloom_query_api.retrieval.query import rewriter

STORES = ("neo4j", "nats", "vectors")
MODEL_STAGES = (pipeline.STAGE, chat.STAGE, completion.STAGE, rewriter.STAGE)
CHECK_SECONDS = 5.0
BACKLOG_SECONDS = 15.0

STORE_UP = Gauge("citeloom_store_up", "1 while the store answers this API process.", ["store"])
DISK_LOW = Gauge("citeloom_disk_low", "1 while the data folder's disk is below its floor, and writes are refused.")
BACKLOG = BacklogCollector()
REGISTRY.register(BACKLOG)

log = structlog.get_logger()


@asynccontextmanager
async def monitored(context: Context) -> AsyncIterator[Health]:
    settings, health = context.settings, Health()
    for stage in MODEL_STAGES:
        llm_metrics.start_at_zero(stage, settings)
    async with AsyncExitStack() as stack:
        if settings.api_health:
            await stack.enter_async_context(serve_health(health, settings))
        stack.callback(BACKLOG.clear)
        # Sweeps move jobs, so an install that sweeps more often is counted as often.
        backlog_seconds = min(BACKLOG_SECONDS, settings.sweep_interval)
        for seconds, action in (
            (CHECK_SECONDS, partial(_check_stores, context, health)),
            (backlog_seconds, partial(_count_backlog, context)),
        ):
            stack.push_async_callback(_end, asyncio.create_task(_every(seconds, action)))
        yield health


async def _check_stores(context: Context, health: Health) -> None:
    DISK_LOW.set(context.stores.disk.is_low)
    outages = await context.stores.outages()
    for store in STORES:
        STORE_UP.labels(store).set(store not in outages)
    if "neo4j" in outages:
        BACKLOG.clear()
    if not context.closing.is_set():
        health.report(outages or ({} if context.prepared.is_set() else {"worker": "Starting."}))


async def _count_backlog(context: Context) -> None:
    await context.prepared.wait()
    await BACKLOG.refresh(context.stores.graph, context.clock())


async def _every(seconds: float, action: Callable[[], Awaitable[None]]) -> None:
    """It sleeps first, so that it does not slow the server's start."""
    while True:
        await asyncio.sleep(seconds)
        try:
            await action()
        except StoreDown:
            pass  # `citeloom_store_up` reports it.
        except Exception:
            log.exception("chore.failed", chore="monitor")
        honour_cancellation()


async def _end(task: asyncio.Task[None]) -> None:
    task.cancel()
    await asyncio.wait([task])
