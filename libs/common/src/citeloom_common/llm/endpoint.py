"""One model at one address, and what has been learnt about it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import asdict
from importlib import import_module
from typing import TYPE_CHECKING

import structlog

from citeloom_common.errors import StoreDown
from citeloom_common.llm.addresses import Address
from citeloom_common.llm.dialect import CHOICES, Dialect
from citeloom_common.llm.endpoint_state import EndpointState
from citeloom_common.llm.pacing import Pacer, PacingClock
from citeloom_common.llm.truncation import ShortestCut
from citeloom_common.settings import Settings
from citeloom_domain.ids import stable_id

if TYPE_CHECKING:
    from citeloom_common.llm.client import Client

# After this long a new process starts from the best dialect again, since servers are upgraded.
REMEMBERED_SECONDS = 24 * 3600.0

log = structlog.get_logger()


class Endpoint:
    def __init__(
        self, address: Address, client: "Client", settings: Settings, state: EndpointState, clock: PacingClock
    ) -> None:
        self.address = address
        self.client = client
        self.settings = settings
        self.clock = clock
        self.pacer = Pacer(address, settings.llm_requests_per_minute, state, clock)
        self.dialect = Dialect.first(settings)
        # The server has answered a request in this dialect.
        self.is_proven = False
        # How many times a prompt's output budget this model needs, because it reasons first.
        self.headroom = 1
        # Its replies begin with reasoning that has a closing tag and no opening one.
        self.closes_bare = False
        # The first of WAYS_TO_STREAM that the server has not refused.
        self.way_to_stream = 0
        # The speaker fields of a relayed request that the server has refused.
        self.unknown_fields: frozenset[str] = frozenset()
        self.shortest_cut = ShortestCut()
        self._state = state
        self._name = stable_id("dialect", address.url, address.model, *(getattr(settings, name) for name in CHOICES))
        self._trying = asyncio.Lock()

    @asynccontextmanager
    async def turn(self, deadline: float | None) -> AsyncIterator[None]:
        """The right to send one request. They go one at a time until the dialect is proven, to be refused only once."""
        async with AsyncExitStack() as alone:
            if not self.is_proven:
                # A person would rather risk a second refusal than wait behind a slow request.
                with suppress(TimeoutError):
                    async with asyncio.timeout(None if deadline is None else deadline - self.clock.now()):
                        await alone.enter_async_context(self._trying)
                await self._recall()
            if self.is_proven:
                await alone.aclose()
            await self.pacer.take_turn(deadline)
            yield

    async def learn(self, dialect: Dialect, *, is_proven: bool) -> None:
        if (dialect, is_proven) == (self.dialect, self.is_proven):
            return
        if dialect != self.dialect:
            log.info("model.adapted", model=self.address.model, **asdict(dialect))
        self.dialect, self.is_proven = dialect, is_proven
        learnt = {"dialect": asdict(dialect), "is_proven": is_proven, "learnt_at": self.clock.now()}
        # It only saves other processes a refusal, which is not worth losing a reply for.
        with suppress(StoreDown):
            await self._state.change(self._name, lambda note: note.update(learnt))

    async def _recall(self) -> None:
        if self.is_proven:
            return
        note = await self._state.read(self._name)
        if note and note["learnt_at"] + REMEMBERED_SECONDS > self.clock.now():
            recalled = Dialect(**note["dialect"])
            if recalled.follows(self.dialect):
                self.dialect, self.is_proven = recalled, note["is_proven"]


@asynccontextmanager
async def open_endpoint(
    address: Address, settings: Settings, state: EndpointState, clock: PacingClock
) -> AsyncIterator[Endpoint]:
    # `openai` takes over a second to import, which a process with no model should not pay.
    module = await asyncio.to_thread(import_module, "citeloom_common.llm.client")
    client: Client = module.Client(address, settings.llm_timeout)
    try:
        yield Endpoint(address, client, settings, state, clock)
    finally:
        await client.aclose()
