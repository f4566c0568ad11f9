"""Whose tools they are. The connection decides that, so a model cannot talk its way into another user's memory."""

from contextvars import ContextVar
from typing import Annotated, NamedTuple

from pydantic import Field

from citeloom import AsyncClient

DEFAULT_BUDGET = 2000
# Hosts give up on a tool after a minute.
WAIT_SECONDS = 45.0
Budget = Annotated[int, Field(ge=200, le=50_000, description="The most tokens that the result may take.")]


class Binding(NamedTuple):
    client: AsyncClient
    # NOBODY where the connection names no user, and so has the library alone.
    user_id: str


BOUND: ContextVar[Binding] = ContextVar("binding")
