"""The faults. Each waits until its victim has work in hand, and says whether it had."""

import asyncio
import math
import signal
import time
import uuid
from collections import Counter
from functools import partial
from itertools import cycle

from citeloom_common.bus import files, queue
from citeloom_common.jobs.job import Job
from citeloom_common.jobs.ledger import REQUIRED
from citeloom_common.process.tasks import retry_with_backoff
from citeloom_domain.memory import keys
from citeloom_launcher.services import API, VECTORS
from tests.support.waiting import LIMIT_SECONDS, until
from tests.system.chaos.cluster import NODES, leader_of, stream_info
from tests.system.chaos.deployment import LOCKERS, NEO4J
from tests.system.chaos.feeding import TRY_AGAIN
from tests.system.chaos.locks import Probe
from tests.system.chaos.sources import USERS

WORKERS = ("parser", "extractor", "linker", "critic")
# In a hundred faults. After each of its starts Neo4j plans every statement again, and a stall takes half a minute.
WEIGHTS = {
    **{f"kill {name}": 11 for name in WORKERS},
    "kill consolidator": 4,
    f"kill {VECTORS}": 6,
    f"kill {API}": 9,
    "kill neo4j": 2,
    "kill all of nats": 4,
    "stop a nats follower": 4,
    "stop a nats leader": 5,
    "stall a library's lock": 2,
    "stall a user's lock": 2,
    "duplicate messages": 14,
    "fill the disk": 4,
}
OPEN_JOBS = "MATCH (j:Job {workspace: $workspace, open: true}) RETURN properties(j) AS job"
LEASES = "MATCH (a:Agenda) WHERE a.leased_until > datetime.realtime() RETURN a.lease AS lease"
# More would only lengthen the queue.
MOST_OPEN_JOBS = 5
FEED_SECONDS, POLL_SECONDS = 1.5, 0.04
# After this long a fault is dealt anyway, and counted as having met no work.
AIM_SECONDS = 60
REPLAYED = 6
FULL_SECONDS = 2


def schedule(total, random):
    """Each kind once, and the rest by weight."""
    dealt = Counter(WEIGHTS.keys())
    while dealt.total() < total:
        dealt[max(WEIGHTS, key=lambda kind: WEIGHTS[kind] / (dealt[kind] + 0.5))] += 1
    kinds = list(dealt.elements())
    random.shuffle(kinds)
    if dealt["kill neo4j"] == 1:  # Before it has planned much, which halves the short form's largest cost.
        kinds.sort(key=lambda kind: kind not in ("kill neo4j", "fill the disk"))
    return kinds


class Faults:
    """A fault does not wait for the system to get over the one before, unless its own victim is still away."""

    def __init__(self, deployment, feeders, random):
        self._deployment = deployment
        self._processes = deployment.processes
        self._feeders = feeders
        self._random = random
        self._fed_at = 0
        self._events = []
        self._tears = cycle((True, False))
        # By process, the task that ends its stall.
        self._stalls = {}
        self._stalled_workspaces = {}

    async def deal(self, kind):
        """Returns whether it met work."""
        special = {
            "kill consolidator": self._kill_consolidator,
            f"kill {VECTORS}": partial(self._kill, VECTORS, busy=["parser"]),
            f"kill {API}": self._kill_api,
            "kill neo4j": self._kill_neo4j,
            "kill all of nats": self._kill_cluster,
            "stop a nats follower": partial(self._stop_node, leader=False),
            "stop a nats leader": partial(self._stop_node, leader=True),
            "stall a library's lock": partial(self._stall, [keys.LIBRARY]),
            "stall a user's lock": partial(self._stall, [keys.user_key(user) for user in USERS]),
            "duplicate messages": self._duplicate,
            "fill the disk": self._fill_disk,
        }
        return bool(await special.get(kind, partial(self._kill_worker, kind.removeprefix("kill ")))())

    async def finish(self):
        await asyncio.gather(*self._stalls.values())
        self._stalls.clear()
        self._stalled_workspaces.clear()

    async def _kill_worker(self, service):
        async def busy_process():
            names = [name for name in self._awake((service, f"{service}-2")) if name == service or name in LOCKERS]
            return next(iter([name for name in names if await self._deployment.in_hand(name)]), None)

        if service not in LOCKERS:
            await self._deployment.until_ready(service)
        name = await self._aim(busy_process)
        if not name:
            await self.finish()
        self._restart(name or service)
        return name

    async def _kill(self, *names, busy=None):
        met = await self._aim(lambda: self._deployment.in_hand(*busy or self._awake((*WORKERS, *LOCKERS))))
        self._restart(*names)
        return met

    async def _kill_consolidator(self):
        """It works when a workspace is quiet, so this one feeds once and then waits."""

        async def leases():
            return {row["lease"] for row in await self._deployment.cypher(LEASES)}

        await self.finish()
        await self._deployment.until_ready("consolidator")
        earlier = await leases()

        async def has_begun():
            return await leases() - earlier

        met = await self._aim(has_begun, most_open_jobs=0, feed_seconds=10)
        self._restart("consolidator")
        return met

    async def _kill_api(self):
        async def is_answering():
            await asyncio.sleep(self._random.uniform(0, 0.05))
            return any(feeder.in_flight for feeder in self._feeders)

        await self._deployment.until_ready(API)
        before = sum(feeder.cut_off for feeder in self._feeders)
        await self._aim(is_answering, most_open_jobs=math.inf)
        self._restart(API)
        await self._deployment.until_ready(API)
        return sum(feeder.cut_off for feeder in self._feeders) > before

    async def _kill_neo4j(self):
        await self.finish()  # A stalled process must lose its lock by the timeout.
        met = await self._kill(NEO4J)
        await self._deployment.cypher("RETURN 1")
        return met

    async def _kill_cluster(self):
        met = await self._kill(*NODES)
        await leader_of(self._deployment.stores.bus)
        return met

    async def _fill_disk(self):
        """All the stores and scratch files share it. Every other time, Neo4j's log is sure to be torn."""
        tear = next(self._tears)
        disk, settings, library = self._deployment.disk, self._deployment.settings, self._feeders[0].library
        if disk is None:  # None could be mounted.
            return False
        await self.finish()
        await self._deployment.until_ready()
        self._deployment.stores.disk.keep_reserves()
        met = await self._aim(lambda: self._deployment.in_hand(*self._awake((*WORKERS, *LOCKERS))))
        disk.fill()
        refused = await library.request("POST", "/episodes", json={"episodes": [{"user_id": "late", "text": "Hi."}]})
        if tear:
            await disk.halt_neo4j(settings.neo4j_url, (settings.neo4j_user, settings.neo4j_password.get_secret_value()))
        await asyncio.sleep(FULL_SECONDS)
        disk.free()
        # A write that had begun shows its failure within this time.
        await asyncio.sleep(FEED_SECONDS)
        halted = self._processes.restart_the_halted()
        print("restarted", halted)
        assert refused.status_code in TRY_AGAIN, refused.text
        assert NEO4J in halted or not tear
        await self._deployment.cypher("MATCH (n:Torn) DELETE n")
        await leader_of(self._deployment.stores.bus)
        return met

    async def _stop_node(self, leader):
        """The node stays away until the other two have taken an upload and a message."""
        bus, stream = self._deployment.stores.bus, self._random.choice([queue.STREAM, files.STREAM])
        number = self._random.choice([signal.SIGKILL, signal.SIGTERM])
        for each in (queue.STREAM, files.STREAM):
            await leader_of(bus, each)
        met = await self._aim(lambda: self._deployment.in_hand(*self._awake((*WORKERS, *LOCKERS))))
        head = await leader_of(bus, stream)
        node = head if leader else self._random.choice([name for name in NODES if name != head])
        self._processes.end(node, number=number)
        before = {each: (await stream_info(bus, each)).state.last_seq for each in (queue.STREAM, files.STREAM)}

        async def both_have_grown():
            return all([(await stream_info(bus, each)).state.last_seq > last for each, last in before.items()])

        assert await self._aim(both_have_grown, seconds=LIMIT_SECONDS), f"Nothing was stored without {node}."
        self._processes.start(node)
        return met

    async def _duplicate(self):
        """Sends again the message of each job under way, and some that have long been dealt with."""

        async def current_events():
            return [job.event() for feeder in self._feeders for job in await self._open_jobs(feeder)]

        async def publish(event):
            async with self._deployment.stores.bus.jetstream() as jetstream:
                headers = {"Nats-Msg-Id": uuid.uuid4().hex}
                await jetstream.publish(event.subject, event.model_dump_json().encode(), headers=headers)

        events = await self._aim(current_events) or []
        for event in [*events, *self._random.sample(self._events, min(REPLAYED, len(self._events)))]:
            await retry_with_backoff(partial(publish, event))
        return events

    async def _stall(self, owners):
        """Returns once a holder is stopped. Other faults go on while it loses its lock."""
        if len(self._stalled_workspaces) == len(self._feeders):
            await self.finish()
        free = [feeder.library.name for feeder in self._feeders if feeder.library.name not in self._stalled_workspaces]
        workspace, deadline = self._random.choice(free), time.monotonic() + LIMIT_SECONDS
        while True:
            assert time.monotonic() < deadline, "No process was caught with the lock."
            lock = (self._deployment, workspace, keys.owner_id(self._random.choice(owners)))
            if (name := await self._stop_next_holder(lock)) and await self._keep_stalled(name, lock):
                self._stalled_workspaces[workspace] = name
                return True

    async def _stop_next_holder(self, lock):
        """Holds the lock until a worker waits for it, and stops that worker soon after letting go."""
        await self._deployment.until_ready(*self._awake(LOCKERS))
        # One process of each stage must go on.
        awake = self._awake(LOCKERS)
        names = [name for name in awake if sum(other[:6] == name[:6] for other in awake) == 2]
        async with Probe(*lock).asking() as probe:
            name = await self._aim(lambda: probe.waiter_among(names), seconds=8)
        if name:
            await asyncio.sleep(self._random.uniform(0, 0.02))
            self._processes.send(name, signal.SIGSTOP)
        return name

    async def _keep_stalled(self, name, lock):
        proof = asyncio.get_running_loop().create_future()

        async def stall():
            try:
                async with Probe(*lock).asking() as probe:
                    while (holds := await probe.is_kept_waiting_by(name)) is None:
                        await asyncio.sleep(POLL_SECONDS)
                    proof.set_result(holds)
                    if holds:
                        await until(lambda: probe.has_lock)
                if holds:  # Others now write what it was about to.
                    await asyncio.sleep(FEED_SECONDS)
            finally:
                self._processes.send(name, signal.SIGCONT)

        self._stalls[name] = task = asyncio.create_task(stall())
        await asyncio.wait([proof, task], return_when=asyncio.FIRST_COMPLETED)
        if not (proof.done() and proof.result()):
            await task
        return proof.result()

    def _awake(self, names):
        for task in self._stalls.values():
            if task.done():
                task.result()
        return [name for name in dict.fromkeys(names) if name not in self._stalls or self._stalls[name].done()]

    def _restart(self, *names):
        self._processes.end(*names)
        for name in names:
            self._processes.start(name)

    async def _aim(self, condition, seconds=AIM_SECONDS, most_open_jobs=MOST_OPEN_JOBS, feed_seconds=FEED_SECONDS):
        """Feeds the workspaces until the condition holds, and returns its value."""
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            if time.monotonic() > self._fed_at + feed_seconds:
                await self._feed(most_open_jobs)
            if value := await condition():
                return value
            await asyncio.sleep(POLL_SECONDS)
        return None

    async def _feed(self, most_open_jobs):
        self._processes.require_alive()
        self._fed_at = time.monotonic()
        for feeder in self._random.sample(self._feeders, len(self._feeders)):
            if not feeder.is_busy and len(await self._open_jobs(feeder)) <= most_open_jobs:
                feeder.feed()
                return

    async def _open_jobs(self, feeder):
        rows = await self._deployment.cypher(OPEN_JOBS, workspace=feeder.library.name)
        jobs = [Job.model_validate(row["job"]) for row in rows if row["job"].keys() >= REQUIRED]
        self._events += [job.event() for job in jobs]
        return jobs
