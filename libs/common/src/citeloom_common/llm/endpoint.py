"""One model at one address, and what has been learnt about it."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import asdict, dataclass, replace
from importlib import import_module
from typing import TYPE_CHECKING, Any, Self

import structlog

from citeloom_common.errors import StoreDown
from citeloom_common.llm.addresses import Address
from citeloom_common.llm.endpoint_state import EndpointState
from citeloom_common.llm.outcomes import Failure
from citeloom_common.llm.pacing import Pacer, PacingClock
from citeloom_common.llm.prompts import Message, Prompt
from citeloom_common.llm.truncation import ShortestCut
from citeloom_common.settings import Settings
from citeloom_domain.ids import stable_id

# By setting: what a refusal of it mentions, and its values from the best to the one that sends nothing.
CHOICES = {
    "llm_temperature": (re.compile(r"temperature"), ("on", "off")),
    "llm_max_tokens_parameter": (
        re.compile(r"max_(completion_)?tokens"),
        ("max_tokens", "max_completion_tokens", "off"),
    ),
    "llm_structured_output": (
        re.compile(r"response.?format|json.(schema|object|mode)|structured.output|grammar"),
        ("json_schema", "json_object", "plain"),
    ),
}
LONGEST_SCHEMA_NAME = 64
if TYPE_CHECKING:
    from citeloom_common.llm.client import Client

# After this long a new process starts from the best dialect again, since servers are upgraded.
REMEMBERED_SECONDS = 24 * 3600.0

log = structlog.get_logger()


@dataclass(frozen=True)
class Dialect:
    """The parameters that a server accepts. They are learnt from its refusals, and never from a model's name.

    Each field is named for the setting that would fix it.
    """

    llm_temperature: str
    llm_max_tokens_parameter: str
    llm_structured_output: str

    @classmethod
    def first(cls, settings: Settings) -> Self:
        chosen = {name: getattr(settings, name) for name in CHOICES}
        return cls(**{name: CHOICES[name][1][0] if value == "auto" else value for name, value in chosen.items()})

    def plain_body(self, messages: list[Message], budget: int) -> dict[str, Any]:
        body: dict[str, Any] = {"messages": messages}
        if self.llm_temperature != "off":
            body["temperature"] = 0
        if self.llm_max_tokens_parameter != "off":
            body[self.llm_max_tokens_parameter] = budget
        return body

    def body(self, prompt: Prompt[Any], messages: list[Message], budget: int) -> dict[str, Any]:
        body = self.plain_body(messages, budget)
        if self.llm_structured_output != "plain":
            body["response_format"] = {"type": self.llm_structured_output}
        if self.llm_structured_output == "json_schema":
            name = re.sub(r"[^A-Za-z0-9_-]", "_", prompt.name)[:LONGEST_SCHEMA_NAME]
            body["response_format"]["json_schema"] = {"name": name, "schema": prompt.json_schema}
        return body

    def after(self, failure: Failure, settings: Settings) -> Self | None:
        """The dialect to try next, without the parameter that a refusal names. Some servers refuse one with a 500."""
        if not (failure.is_invalid_request or failure.is_server_error):
            return None
        named = [name for name, (mention, _) in CHOICES.items() if mention.search(failure.clues)]
        return next(filter(None, (self.lesser(name, settings) for name in named)), None)

    def lesser(self, name: str, settings: Settings) -> Self | None:
        """This dialect with one parameter's next fallback. None if it has no more, or the user has fixed it."""
        values = CHOICES[name][1]
        rest = values[values.index(getattr(self, name)) + 1 :]
        return replace(self, **{name: rest[0]}) if rest and getattr(settings, name) == "auto" else None

    def follows(self, other: Self) -> bool:
        """Whether it has fallen back at least as far as the other, in every parameter."""
        return all(
            values.index(getattr(self, name)) >= values.index(getattr(other, name))
            for name, (_, values) in CHOICES.items()
        )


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
