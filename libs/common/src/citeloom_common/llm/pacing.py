"""One rate limit for an address, across all processes.

Background requests are evenly spaced. An urgent one may take a turn before it is due, which delays them in its
place. Nobody books a turn, so there is no queue for a question to wait in.
"""

import asyncio
import math
import random
import time
from contextlib import nullcontext

from citeloom_common.errors import ModelUnavailable
from citeloom_common.llm.addresses import Address
from citeloom_common.llm.endpoint_state import EndpointState, Note
from citeloom_domain.ids import stable_id

MINUTE = 60.0
# The turns of each minute that only urgent requests may take: enough for one question, and a third at most.
URGENT_TURNS = 3
URGENT_SHARE = 1 / 3
URGENT_WAIT_SECONDS = 10.0
# A provider that refuses for longer is not waited for in silence.
BACKGROUND_WAIT_SECONDS = 600.0
# A longer Retry-After would outlast a new key or plan.
LONGEST_HOLD_SECONDS = 3600.0
# Wakes the processes in no fixed order, so that none always loses.
JITTER_SECONDS = 0.02
# For a 429 that names no time. The wait doubles with each.
FIRST_HOLD_SECONDS = 1.0
LONGEST_GUESSED_HOLD_SECONDS = 60.0
# A Retry-After of 0 must not make a busy loop.
SHORTEST_HOLD_SECONDS = 0.05


class Backoff:
    """How long to hold off after each of a series of 429s."""

    def __init__(self) -> None:
        self._guess = FIRST_HOLD_SECONDS

    def after(self, retry_after: float | None) -> float:
        seconds = self._guess if retry_after is None else max(retry_after, SHORTEST_HOLD_SECONDS)
        self._guess = min(self._guess * 2, LONGEST_GUESSED_HOLD_SECONDS)
        return seconds


class PacingClock:
    def now(self) -> float:
        return time.time()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)


class Pacer:
    def __init__(self, address: Address, per_minute: int | None, state: EndpointState, clock: PacingClock) -> None:
        self._address = address
        self._name = stable_id("pace", address.url)
        self._state = state
        self._clock = clock
        self._interval = self._lead = 0.0
        if per_minute:
            reserved = min(URGENT_TURNS, math.floor(per_minute * URGENT_SHARE))
            self._interval = MINUTE / (per_minute - reserved)
            self._lead = reserved * self._interval
        self._queue = asyncio.Lock()

    async def take_turn(self, deadline: float | None) -> None:
        """Only an urgent request has a deadline. Raises ModelUnavailable if the turn is too far off."""
        urgent = deadline is not None
        # Background requests queue within a process, so that only the first polls the shared state.
        async with nullcontext() if urgent or not self._interval else self._queue:
            while True:
                note = await self._state.read(self._name)
                if self._is_turn(note, urgent) and await self._take(urgent):
                    return
                self._refuse_long_wait(note, deadline)
                wait = self._turn_at(note, urgent) - self._clock.now()
                await self._clock.sleep(max(wait, 0) + JITTER_SECONDS * random.random())

    async def hold(self, seconds: float, account: str) -> None:
        """Keep every process from sending for a time."""
        until = self._clock.now() + min(seconds, LONGEST_HOLD_SECONDS)

        def extend(note: Note) -> None:
            note.update(held_until=max(until, note.get("held_until", 0)), account=account)

        await self._state.change(self._name, extend)

    async def _take(self, urgent: bool) -> bool:
        def take(note: Note) -> bool:
            if not self._is_turn(note, urgent):
                return False
            note["due_at"] = max(note.get("due_at", 0), self._clock.now()) + self._interval
            return True

        return not self._interval or await self._state.change(self._name, take)

    def _is_turn(self, note: Note, urgent: bool) -> bool:
        return self._turn_at(note, urgent) <= self._clock.now()

    def _turn_at(self, note: Note, urgent: bool) -> float:
        due_at = note.get("due_at", 0) - (self._lead if urgent else 0) if self._interval else 0
        return float(max(due_at, note.get("held_until", 0)))

    def _refuse_long_wait(self, note: Note, deadline: float | None) -> None:
        now = self._clock.now()
        latest = now + BACKGROUND_WAIT_SECONDS if deadline is None else max(deadline, now)
        if note.get("held_until", 0) > latest:
            raise ModelUnavailable(f"{self._address} {note['account']}.", code="model_throttled")
        if deadline is not None and self._turn_at(note, urgent=True) > latest:
            message = f"Other questions have used up llm_requests_per_minute for {self._address}. Ask again shortly."
            raise ModelUnavailable(message, code="model_throttled")
