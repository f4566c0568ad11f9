"""A system whose clock a test moves, and whose consolidator works only when it is told to."""

from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta

from citeloom_common.graph.store import Query
from citeloom_consolidator.service import open_consolidator
from citeloom_launcher.services import API
from tests.support.memory import Memory

FAILURES = Query("test", "MATCH (r:CycleRun {workspace: $workspace, status: 'failed'}) RETURN r.run_json AS run")


class Ageing:
    def __init__(self):
        # Records are stamped with the real time, so the clock starts there: at noon, tomorrow.
        self.now = (datetime.now(UTC) + timedelta(days=1)).replace(hour=12, minute=0, second=0, microsecond=0)
        self.consolidator = self.library = None

    def clock(self):
        return self.now

    def memory(self, user_id):
        return Memory(self.library, user_id)

    async def say(self, user_id, *texts, **fields):
        """Each a second after the last."""
        memory, episodes = self.memory(user_id), []
        for text in texts:
            self.now += timedelta(seconds=1)
            episodes.append(memory.episode(text, self.now.isoformat(), **fields))
        return await memory.send(*episodes)

    async def consolidate(self, **later):
        """Let some time pass, such as `days=7`, and do all that is then due."""
        self.now += timedelta(**later)
        await self.library.settle()
        await self.consolidator.catch_up()
        rows = await self.consolidator.stores.graph.within(self.library.name).read(FAILURES)
        assert not rows, rows


@asynccontextmanager
async def ageing_system(system):
    ageing = Ageing()
    system.configure(consolidation_delay=0, consolidation_share=1)
    await system.start(without=[API])
    await system.start_api(ageing.clock)
    ageing.library = await system.workspace("lab")
    async with open_consolidator(system.settings(), system.stores, ageing.clock) as ageing.consolidator:
        yield ageing
