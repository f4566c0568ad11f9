"""The query API's wiring."""

import asyncio
import socket
from collections.abc import Iterator
from contextlib import aclosing, contextmanager, suppress

import structlog
import uvicorn

from citeloom_common.clock import Clock, system_clock
from citeloom_common.embedding.dense import open_embedder
from citeloom_common.errors import StoreDown
from citeloom_common.llm.models import open_models
from citeloom_common.process.ports import listen
from citeloom_common.process.tasks import START_POLL_SECONDS, honour_cancellation, retry_with_backoff
from citeloom_common.settings import Settings
from citeloom_common.stores import open_stores
from citeloom_common.worker.health import Health
from citeloom_domain.ids import DEFAULT_WORKSPACE
from citeloom_query_api.base.context import Context
from citeloom_query_api.base.encoder import QueryEncoder
from citeloom_query_api.base.tokens import load_tokenizer
from citeloom_query_api.base.workspaces import find_workspace
from citeloom_query_api.http.app import create_app
from citeloom_query_api.library.analyses.drafts import erase_abandoned
from citeloom_query_api.monitoring.gauges import monitored
from citeloom_query_api.retrieval.warm_up import warm_recall, warm_search

# Longer than clients and proxies keep an idle connection, or one may send on it just as it is closed.
KEEP_ALIVE_SECONDS = 75

log = structlog.get_logger()


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Signals reach us as cancellation, as they do every other service."""
        yield


async def run_api(settings: Settings, clock: Clock = system_clock) -> None:
    """Serve until cancelled. Requests get 503 until the stores answer."""
    with listen(settings.host, settings.port) as listener:
        async with (
            open_stores(settings) as stores,
            aclosing(await open_embedder(settings)) as embedder,
            open_models(settings, stores) as models,
        ):
            encoder = QueryEncoder(embedder, stores.vectors)
            context = Context(settings, stores, encoder, models=models, clock=clock)
            async with monitored(context) as health:
                await _serve(context, listener, health)


async def _serve(context: Context, listener: socket.socket, health: Health) -> None:
    config = uvicorn.Config(
        create_app(context),
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=round(context.settings.drain_timeout),
    )
    server = _Server(config)
    serving = asyncio.create_task(server.serve([listener]))
    try:
        await retry_with_backoff(context.stores.prepare, longest_wait=START_POLL_SECONDS)
        await retry_with_backoff(lambda: context.signals.subscribe(context.stores.bus), longest_wait=START_POLL_SECONDS)
        await _warm_up(context)
        honour_cancellation()
        context.prepared.set()
        health.report({})
        log.info("api.ready", host=context.settings.host, port=context.settings.port)
        background = asyncio.create_task(_in_background(context))
        serving.add_done_callback(lambda _: background.cancel())
        await asyncio.shield(serving)
    finally:
        context.closing.set()
        context.signals.wake_all()
        health.report({"worker": "Stopping."})
        server.should_exit = True
        await serving


async def _in_background(context: Context) -> None:
    await warm_recall(context.stores.workspace(DEFAULT_WORKSPACE))
    await erase_abandoned(context.stores)


async def _warm_up(context: Context) -> None:
    """Neo4j plans a statement on first use, which is slow. A changed embedding model is reported here too."""
    workspace = context.stores.workspace(DEFAULT_WORKSPACE)
    await context.encoder.encode("warm")
    await asyncio.to_thread(load_tokenizer)
    with suppress(StoreDown):
        await find_workspace(workspace)
        await warm_search(workspace)
