"""Vectors are written under no lock, so workers that overlap must leave what one would."""

import asyncio

import pytest

from citeloom_common.vectors.store import Vectors
from citeloom_common.worker.delivery import Handler
from citeloom_domain.memory.keys import user_key
from tests.support.memory import Memory
from tests.support.waiting import until


@pytest.fixture
def memory(library):
    return Memory(library, "ilse")


def vectors_of(system, memory, part):
    return system.stores.workspace(memory.library.name).vectors.of_user(user_key(memory.user_id), part)


class Stall:
    """Holds the first write of one part's vectors until `resume` is set."""

    def __init__(self, monkeypatch, part):
        self.began, self.resume, self.ended = asyncio.Event(), asyncio.Event(), asyncio.Event()
        upsert, process = Vectors.upsert, Handler._process
        tasks = {}

        async def stalling(vectors, fingerprint, points):
            if points[0].payload.workspace.endswith(part) and not self.began.is_set():
                self.task = asyncio.current_task()
                self.handler, self.work = tasks[self.task]
                self.began.set()
                await self.resume.wait()
            await upsert(vectors, fingerprint, points)

        async def noting(handler, work):
            tasks[asyncio.current_task()] = handler, work
            try:
                return await process(handler, work)
            finally:
                if self.began.is_set() and self.task is asyncio.current_task():
                    self.ended.set()

        monkeypatch.setattr(Vectors, "upsert", stalling)
        monkeypatch.setattr(Handler, "_process", noting)

    async def deliver_again(self):
        await self.handler._process(self.work)

    async def finish(self):
        self.resume.set()
        await until(self.ended.is_set)


async def start_saying(memory, text, stall):
    reply = await memory.library.call("POST", "/episodes", json={"episodes": [memory.episode(text)]})
    await until(stall.began.is_set)
    return reply["items"][0]["id"]


async def test_two_messages_that_name_one_thing_at_once_give_it_one_vector(system, memory, monkeypatch):
    stall = Stall(monkeypatch, "things")
    await start_saying(memory, "I own a bike.", stall)

    await memory.say("Orla owns a bike.")
    await stall.finish()

    assert await vectors_of(system, memory, "things").count() == 1


@pytest.mark.parametrize("part", ["episodes", "things", "facts"])
async def test_a_stalled_worker_does_not_bring_back_the_vectors_of_what_was_erased(system, memory, monkeypatch, part):
    stall = Stall(monkeypatch, part)
    episode_id = await start_saying(memory, "I own a bike.", stall)
    await stall.deliver_again()
    await memory.library.settle()
    assert await vectors_of(system, memory, part).count() == 1

    await memory.call("DELETE", f"/episodes/{episode_id}")
    await memory.library.settle()
    await stall.finish()

    assert await vectors_of(system, memory, part).count() == 0
