"""What every request can reach."""

import asyncio
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Annotated

from fastapi import Depends, Request

from citeloom_common.bus.changes import Signals
from citeloom_common.clock import Clock, system_clock
from citeloom_common.errors import StoreDown
from citeloom_common.llm.models import Models
from citeloom_common.settings import Settings
from citeloom_common.stores import Stores
from citeloom_query_api.answering.ask.understanding.intents import IntentReader
from citeloom_query_api.http.access.rate_limits import RateLimits
from citeloom_query_api.retrieval.search.encoder import QueryEncoder

if TYPE_CHECKING:
    from citeloom_query_api.library.documents.watcher import Watcher


@dataclass
class Context:
    settings: Settings
    stores: Stores
    encoder: QueryEncoder
    # Set once the stores are migrated and provisioned, and when the server begins to stop.
    prepared: asyncio.Event = field(default_factory=asyncio.Event)
    closing: asyncio.Event = field(default_factory=asyncio.Event)
    models: Models | None = None
    clock: Clock = system_clock
    rate_limits: RateLimits = field(default_factory=RateLimits)
    signals: Signals = field(default_factory=Signals)
    # Of each workspace that has open event streams.
    watchers: dict[str, "Watcher"] = field(default_factory=dict)

    @cached_property
    def intents(self) -> IntentReader:
        return IntentReader(self.encoder, self.settings.cache_dir)


async def _prepared_context(request: Request) -> Context:
    context: Context = request.app.state.context
    if not context.prepared.is_set():
        raise StoreDown("The server is waiting for its stores.")
    return context


async def _correlation_id(request: Request) -> str:
    return str(request.state.correlation_id)


Ready = Annotated[Context, Depends(_prepared_context)]
CorrelationId = Annotated[str, Depends(_correlation_id)]
