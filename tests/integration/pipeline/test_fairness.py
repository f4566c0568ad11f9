"""One workspace's bulk import does not starve another's upload."""

import asyncio

from citeloom_common.bus.events import Topic
from citeloom_common.bus.queue import STREAM, subqueues_of
from tests.support.waiting import until

BULK = 24


class Turnstile:
    """Lets the parser's sources through one at a time, in the order in which they reached it."""

    def __init__(self):
        self.waiting = []
        self.passed = []
        self.is_open = False

    async def __call__(self, run, work):
        if not self.is_open:
            self.waiting.append(turn := asyncio.Event())
            await turn.wait()
        self.passed.append(work.event.workspace)
        return await run(work)

    async def admit(self, count, slots):
        async def is_full():
            return len(self.waiting) >= slots

        for _ in range(count):
            await until(is_full)
            self.waiting.pop(0).set()

    def open(self):
        self.is_open = True
        for turn in self.waiting:
            turn.set()


async def upload_notes(library, count):
    for number in range(count):
        await library.upload(f"Note {number} on the drainage of peat.", f"note-{number}.txt")


async def test_uploads_take_turns_with_another_workspace_s_import_and_each_is_read_once(system):
    system.configure(concurrency=1)
    await system.start(without=["parser"])
    await system.start_altered("parser", turnstile := Turnstile())
    bulk, first, second = [await system.workspace(name) for name in ("bulk", "first", "second")]

    await upload_notes(bulk, BULK)
    async with system.stores.bus.jetstream() as jetstream:
        alone = await jetstream.consumer_info(STREAM, subqueues_of(Topic.FILE_UPLOADED)[1].consumer)
    await upload_notes(first, 3)
    await upload_notes(second, 1)
    assert await system.stores.queue.backlog(Topic.FILE_UPLOADED) == BULK + 4
    await turnstile.admit(8, slots=2)
    turnstile.open()
    for library in (bulk, first, second):
        await library.settle()

    assert alone.delivered.consumer_seq == 0
    assert sorted(turnstile.passed[:8]) == ["bulk"] * 4 + ["first"] * 3 + ["second"]
    assert [name for name in turnstile.passed if name != "bulk"] == ["first", "second", "first", "first"]
    assert turnstile.passed.count("bulk") == BULK
