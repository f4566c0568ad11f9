"""Citeloom's services on the real stores, run as tasks so that a test can stop, replace or cut off any of them."""

import asyncio
import os
import ssl
import subprocess
import time
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import replace
from importlib import import_module

import httpx
from nats.js.errors import NotFoundError

from citeloom_common.bus import files, queue
from citeloom_common.errors import StoreDown
from citeloom_common.graph.store import Query
from citeloom_common.process.tasks import retry_with_backoff
from citeloom_common.settings import Settings
from citeloom_common.stores import open_stores
from citeloom_common.worker.runner import run_service
from citeloom_launcher.plan import CITELOOM
from citeloom_launcher.services import API, NAMES, VECTORS, run_named
from citeloom_query_api.service import run_api
from tests.support.folders import store_folder
from tests.support.library import Library
from tests.support.link import Link
from tests.support.ports import free_port
from tests.support.waiting import LIMIT_SECONDS, until

# The consolidator works in its own time, so only the tests that are about it start it.
PIPELINE = [name for name in NAMES if name != "consolidator"]
BRISK = {"ack_wait": 2, "retry_delay": 0.02, "drain_timeout": 2}
# Every topic is swept apart, so this takes a good part of a core. Only tests that are marked `swept` get it.
BRISK_SWEEPS = {"sweep_interval": 1.5}
QUEUE_POLL_SECONDS, QUEUE_WAIT_SECONDS = 0.025, 1.0
# A client would otherwise load all the machine's certificates.
NO_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
FORGET_EVERYTHING = """
    MATCH (n) WHERE NOT (n:Install AND n.id <> 'vectors') AND NOT (n:Workspace AND n.name = 'default') DETACH DELETE n
"""


class System:
    def __init__(self, servers, folder, outage=False, swept=False):
        """With `outage` the services reach the stores through relays, which `cut` needs."""
        self._servers = servers
        self._folder = folder
        self._is_relayed = outage
        self._options = BRISK | (BRISK_SWEEPS if swept else {})
        self._tasks = {}
        self._stack = AsyncExitStack()
        self._starts = 0
        self.health = {}

    async def open(self):
        try:
            await self._open()
        except BaseException:
            await self.aclose()
            raise
        return self

    async def aclose(self):
        await self._stack.aclose()

    @property
    def is_running(self):
        return bool(self._tasks) and not any(task.done() for task in self._tasks.values())

    @property
    def is_whole(self):
        """Whether it runs as it was first started, so that another test can use it."""
        return self.is_running and self._starts == 1 and set(PIPELINE) - {VECTORS} <= set(self._tasks)

    async def _open(self):
        self._stack.push_async_callback(_end_tasks_other_than, asyncio.all_tasks())
        direct = {name: value for name, value in self._servers if name.startswith(("neo4j_", "nats_", "qdrant_"))}
        self.stores = await self._stack.enter_async_context(open_stores(Settings(**direct)))
        await asyncio.wait_for(retry_with_backoff(self.stores.prepare), LIMIT_SECONDS)
        self._stack.push_async_callback(self._forget_everything)
        self.links = {"neo4j": Link(direct["neo4j_url"]), "nats": Link(direct["nats_url"].get_secret_value())}
        if direct["qdrant_url"]:
            self.links["qdrant"] = Link(direct["qdrant_url"])
        for link in self.links.values():
            await link.restore()
            self._stack.callback(link.cut)
        port, data_dir = free_port(), self._stack.enter_context(store_folder(self._folder))
        linked = {f"{name}_url": link.url for name, link in self.links.items() if self._is_relayed}
        self._options |= direct | linked | {"data_dir": data_dir, "port": port}
        self.url = f"http://127.0.0.1:{port}"
        self.http = httpx.AsyncClient(base_url=self.url, timeout=LIMIT_SECONDS, trust_env=False, verify=NO_TLS)
        self._stack.push_async_callback(self.http.aclose)
        self._stack.push_async_callback(self.stop)

    def configure(self, **options):
        """Change the settings of whatever is started next."""
        self._options |= options

    def settings(self, **options):
        return Settings(**self._options | options)

    async def start(self, *names, without=()):
        names = [name for name in names or PIPELINE if name not in without]
        if "qdrant" in self.links:
            names = [name for name in names if name != VECTORS]
        # Reading the settings takes a good part of a start, so it is done once for all.
        settings = self.settings()
        for name in names:
            self._tasks[name] = asyncio.create_task(run_named(name, self._settings_for(name, settings)))
        await self._until_ready(names)

    async def start_api(self, clock):
        self._tasks[API] = asyncio.create_task(run_api(self._settings_for(API), clock))
        await self._until_ready([API])

    async def start_altered(self, name, alter, label=None):
        """Start a service whose first stage runs as `alter(run, work)`, where `run` is the real thing."""
        service = import_module(f"citeloom_{name}.service").SERVICE

        @asynccontextmanager
        async def build(settings, stores):
            async with service.build(settings, stores) as spec:
                real = spec.stages[0].run
                spec.stages[0].run = lambda work: alter(real, work)
                yield spec

        label = label or name
        self._tasks[label] = asyncio.create_task(run_service(replace(service, build=build), self._settings_for(label)))
        await self._until_ready([label])

    async def spawn(self, name):
        """Start a service in a process of its own, as an operator would."""
        log = self._stack.enter_context((self._folder / f"{name}.log").open("a"))
        environment = os.environ | self._settings_for(name).as_environment()
        process = subprocess.Popen([*CITELOOM, "worker", name], env=environment, stderr=log)
        self._stack.callback(process.wait)
        self._stack.callback(process.kill)
        await until(lambda: self.is_ready(name))
        return process

    async def stop(self, *names):
        names = [name for name in names or self._tasks if name in self._tasks]
        for group in ([name for name in names if name != VECTORS], [name for name in names if name == VECTORS]):
            tasks = [self._tasks.pop(name) for name in group]
            for task in tasks:
                task.cancel()
            for outcome in await asyncio.gather(*tasks, return_exceptions=True):
                if isinstance(outcome, Exception):
                    raise outcome

    async def cut(self, store):
        if store == VECTORS and "qdrant" not in self.links:
            await self.stop(VECTORS)
        else:
            assert self._is_relayed, "Mark the test with `pytest.mark.outage`."
            self.links["qdrant" if store == VECTORS else store].cut()

    async def restore(self, store):
        if store == VECTORS and "qdrant" not in self.links:
            await self.start(VECTORS)
        else:
            await self.links["qdrant" if store == VECTORS else store].restore()

    async def is_ready(self, name):
        try:
            return (await self.http.get(f"{self.health[name]}/health/ready")).is_success
        except httpx.TransportError:
            return False

    async def workspace(self, name):
        library = Library(self.http, name, await_work=self._await_empty_queue)
        await library.call("PUT")
        return library

    async def cypher(self, text, **parameters):
        return await self.stores.graph.rows(Query("test", text), **parameters)

    async def holdings(self, library):
        """What each store holds for a workspace, read from the stores themselves."""
        rows = await self.cypher("MATCH (n {workspace: $name}) WHERE NOT n:Lock RETURN n.id AS id", name=library.name)
        async with self.stores.files.bucket() as bucket:
            objects = await bucket.list() if (await bucket.status()).size else []
        names = [each.name for each in objects if not each.deleted and each.name.startswith(f"{library.name}/")]
        return {
            "nodes": len(rows),
            "vectors": await self.stores.workspace(library.name).vectors.count(),
            "files": len(names),
        }

    async def queued(self):
        async with self.stores.bus.jetstream() as jetstream:
            return (await jetstream.stream_info(queue.STREAM)).state.messages

    async def purge_queue(self):
        async with self.stores.bus.jetstream() as jetstream:
            await jetstream.purge_stream(queue.STREAM)

    async def _await_empty_queue(self):
        """Only for a while, since what is queued may be another workspace's or wait for a stopped service."""
        deadline = time.monotonic() + QUEUE_WAIT_SECONDS
        with suppress(NotFoundError, StoreDown):
            while await self.queued() and time.monotonic() < deadline:
                await asyncio.sleep(QUEUE_POLL_SECONDS)

    def _settings_for(self, name, settings=None):
        port = free_port()
        self.health[name] = self.url if name == API else f"http://127.0.0.1:{port}"
        return (settings or self.settings()).model_copy(update={"health_port": port})

    async def _until_ready(self, names):
        self._starts += 1
        awaited = list(names)

        async def all_ready():
            for name in [name for name in names if self._tasks[name].done()]:
                self._tasks.pop(name).result()
            while awaited and await self.is_ready(awaited[0]):
                del awaited[0]
            return not awaited

        await until(all_ready)

    async def _forget_everything(self):
        await self.cypher(FORGET_EVERYTHING)
        async with self.stores.bus.jetstream() as jetstream:
            await jetstream.delete_stream(queue.STREAM)
            await jetstream.delete_stream(files.STREAM)


async def _end_tasks_other_than(earlier):
    """All tests share one event loop, so what one leaves running would meet the next."""
    tasks = asyncio.all_tasks() - earlier - {asyncio.current_task()}
    for task in tasks:
        task.cancel()
    if tasks:
        await asyncio.wait(tasks, timeout=LIMIT_SECONDS)
