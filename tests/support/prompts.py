"""A small prompt, and a way to put it to a model with no stores."""

from contextlib import asynccontextmanager

from pydantic import BaseModel

from citeloom_common.llm.addresses import addresses
from citeloom_common.llm.call import Call
from citeloom_common.llm.endpoint import open_endpoint
from citeloom_common.llm.endpoint_state import LocalState
from citeloom_common.llm.pacing import PacingClock
from citeloom_common.llm.prompts import Prompt
from citeloom_common.settings import Settings


class Entity(BaseModel):
    name: str
    kind: str


class Entities(BaseModel):
    entities: list[Entity] = []


ENTITIES = Prompt("entities", "List the things that the text names.", Entities)
PEAT = {"entities": [{"name": "O'Dwyer", "kind": "person"}, {"name": "Hollow `Fen`", "kind": "place"}]}
NOTE = {"text": "O'Dwyer drained Hollow `Fen`."}


class HastyClock(PacingClock):
    """Time passes only by sleeping, which returns at once."""

    def __init__(self):
        self.time = self.start = 1_000_000.0

    def now(self):
        return self.time

    async def sleep(self, seconds):
        self.time += seconds


@asynccontextmanager
async def caller(model, tier="main", **options):
    """Gives `call(data, ...)`. `call.settled` lists each completion's tokens and value."""
    settings = Settings(**model.settings() | options)
    async with open_endpoint(addresses(settings)[tier], settings, LocalState(), HastyClock()) as endpoint:

        async def settle(tokens, value):
            call.settled.append((tokens, value))

        async def call(data=NOTE, prompt=ENTITIES, **options):
            return (await Call(endpoint, prompt, data, settle=settle, **options).run()).model_dump()

        call.settled, call.clock = [], endpoint.clock
        yield call
