"""The checks behind `citeloom doctor`. None fetches anything."""

import asyncio
import os
import shutil
from collections.abc import AsyncIterator, Iterator
from contextlib import aclosing
from pathlib import Path
from typing import Literal, NamedTuple

import psutil
from nats.errors import Error as NatsError
from neo4j.exceptions import Neo4jError

from citeloom_common.bus.events import Topic
from citeloom_common.embedding.dense import open_embedder, verify_embedder
from citeloom_common.errors import DiskFull, ModelFailed
from citeloom_common.graph.schema import known_migrations, stored_version
from citeloom_common.graph.store import queries_beside
from citeloom_common.llm.addresses import Address, addresses
from citeloom_common.llm.trial import try_model
from citeloom_common.process.disk import Disk
from citeloom_common.process.ports import listen
from citeloom_common.resources.cache import is_fetched
from citeloom_common.resources.embedding_model import find_model
from citeloom_common.resources.english import english_is_present
from citeloom_common.resources.tesseract import check_languages, find_tesseract
from citeloom_common.settings import Settings, load_settings
from citeloom_common.stores import Stores, open_stores
from citeloom_domain.errors import CiteloomError
from citeloom_launcher.folder import DataFolder, join_local_server
from citeloom_launcher.jars import jar_cache, locked_jars
from citeloom_launcher.programs import find_java, find_nats

QUERIES = queries_beside(__file__)
GIGABYTE = 1024**3
NEEDED_DISK_GB = 2
NEEDED_MEMORY_GB = 3
QUEUE_CHECKS = 4
QUEUE_CHECK_SECONDS = 0.3
TO_BE_FETCHED = "Not here yet. `citeloom serve` fetches it."


class CheckResult(NamedTuple):
    name: str
    state: Literal["ok", "note", "fault"]
    detail: str


async def diagnose(data_dir: Path | None) -> list[CheckResult]:
    try:
        settings = load_settings(data_dir=data_dir)
    except CiteloomError as error:
        return [CheckResult("settings", "fault", error.message)]
    results = [CheckResult("settings", "ok", "Valid.")]
    # With all three stores elsewhere, as in a container, this machine keeps no data and starts no server.
    if not (settings.neo4j_url and settings.nats_url and settings.qdrant_url):
        results += [*_machine(settings), *_data_folder(settings), *_downloads(settings), _server(settings)]
    results += await _language_models(settings)
    joined = join_local_server(settings)
    if joined.neo4j_url and joined.nats_url:
        try:
            async for result in _stores(joined):
                results.append(result)
        except (CiteloomError, Neo4jError, NatsError) as error:
            results.append(CheckResult("stores", "fault", str(error)))
    return results


def _machine(settings: Settings) -> Iterator[CheckResult]:
    for name, folder in (("data folder", settings.data_dir), ("cache folder", settings.cache_dir)):
        nearest = next(path for path in (folder, *folder.parents) if path.exists())
        free = shutil.disk_usage(nearest).free / GIGABYTE
        if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
            yield CheckResult(name, "fault", f"{nearest} is not a folder that can be written.")
        else:
            yield CheckResult(name, "ok" if free >= NEEDED_DISK_GB else "fault", f"{folder}, with {free:.0f} GB free.")
    memory = psutil.virtual_memory().total / GIGABYTE
    detail = f"{memory:.0f} GB, of which the local server needs about {NEEDED_MEMORY_GB}."
    yield CheckResult("memory", "ok" if memory >= NEEDED_MEMORY_GB else "note", detail)


def _data_folder(settings: Settings) -> Iterator[CheckResult]:
    disk = Disk(settings)
    try:
        disk.require_room()
    except DiskFull as error:
        yield CheckResult("free space", "fault", f"{error.message} Free some, and work resumes.")
    if not (disk.is_scrubbed or DataFolder(settings.data_dir).is_new):
        yield CheckResult("erasure", "note", "The stores' files may hold erased text. The next start removes it.")


def _downloads(settings: Settings) -> Iterator[CheckResult]:
    def presence(name: str, found: object) -> CheckResult:
        return CheckResult(name, "ok", str(found)) if found else CheckResult(name, "note", TO_BE_FETCHED)

    cache = settings.cache_dir
    if settings.neo4j_url is None:
        yield presence("java", find_java(cache))
        jars = jar_cache(cache)
        if is_fetched(jars) and not all(jar.is_whole(jars) for jar in locked_jars()):
            yield CheckResult("neo4j jars", "fault", f"Some are damaged. Delete {jars}, and they are fetched again.")
        else:
            yield presence("neo4j jars", is_fetched(jars) and jars)
    if settings.nats_url is None:
        yield presence("nats-server", find_nats(cache))
    yield presence("embedding model", settings.embedding_url or find_model(settings))
    yield presence("english model", english_is_present(settings) and "Present.")
    yield _tesseract(settings)


def _tesseract(settings: Settings) -> CheckResult:
    if not settings.ocr:
        return CheckResult("tesseract", "note", "OCR is off, so a document with scanned pages ends partial.")
    program = find_tesseract(settings)
    if program is None:
        return CheckResult("tesseract", "note", "Not here yet. The parser fetches it when the first scan arrives.")
    try:
        check_languages(program, settings)
    except CiteloomError as error:
        return CheckResult("tesseract", "fault", error.message)
    return CheckResult("tesseract", "ok", f"{program}, for {', '.join(settings.ocr_languages)}.")


def _server(settings: Settings) -> CheckResult:
    runtime = DataFolder(settings.data_dir).runtime()
    if runtime.is_running:
        if stopped := [name for name, record in runtime.processes.items() if record.find() is None]:
            return CheckResult("server", "fault", f"Stopped: {', '.join(stopped)}. See the logs in the data folder.")
        return CheckResult("server", "ok", f"Running at {runtime.url}.")
    try:
        listen(settings.host, settings.port).close()
    except CiteloomError as error:
        return CheckResult("server", "note", f"Not running in this data folder. {error.message}")
    return CheckResult("server", "note", "Not running. `citeloom serve` starts it.")


async def _language_models(settings: Settings) -> list[CheckResult]:
    tiers = addresses(settings)
    if not tiers:
        return [CheckResult("language model", "ok", "None is set, so everything works from rules.")]
    if tiers["main"] == tiers["auxiliary"]:
        return [await _language_model("language model", tiers["main"], settings)]
    return [await _language_model(f"{tier} model", address, settings) for tier, address in tiers.items()]


async def _language_model(name: str, address: Address, settings: Settings) -> CheckResult:
    try:
        adapted = await try_model(address, settings)
    except ModelFailed as error:
        return CheckResult(name, "fault", error.message)
    if adapted:
        return CheckResult(name, "note", f"{address} answers. Citeloom adapts to it with {'; '.join(adapted)}.")
    return CheckResult(name, "ok", f"{address} answers.")


async def _stores(settings: Settings) -> AsyncIterator[CheckResult]:
    async with open_stores(settings) as stores:
        await stores.bus.connect()
        if outages := await stores.outages():
            for name, fault in outages.items():
                yield CheckResult(name, "fault", fault)
            return
        yield CheckResult("stores", "ok", "Neo4j, NATS and the vector index answer.")
        version, newest = await stored_version(stores.graph), max(known_migrations())
        if version != newest:
            remedy = "Run `citeloom migrate`." if version < newest else "Upgrade Citeloom."
            yield CheckResult("schema", "fault", f"Version {version}, and this release uses {newest}. {remedy}")
            return
        yield CheckResult("schema", "ok", f"Version {version}.")
        yield await _queue(stores)
        yield await _index(stores)
        if settings.embedding_url or find_model(settings):
            yield await _embedding(settings, stores)


async def _queue(stores: Stores) -> CheckResult:
    unattended = list(Topic)
    # A worker has no pull request open for a moment between two, so one check cannot show that it is gone.
    for _ in range(QUEUE_CHECKS):
        unattended = [topic for topic in unattended if not await stores.queue.is_attended(topic)]
        await asyncio.sleep(QUEUE_CHECK_SECONDS if unattended else 0)
    if unattended:
        return CheckResult("queue", "fault", f"No worker takes {', '.join(unattended)}. Start its service.")
    waiting = sum([await stores.queue.backlog(topic) or 0 for topic in Topic])
    return CheckResult("queue", "ok", f"{waiting} messages waiting.")


async def _index(stores: Stores) -> CheckResult:
    for row in await stores.graph.rows(QUERIES["indexed_chunks"]):
        name, vectors = row["workspace"], await stores.vectors.within(row["workspace"]).count()
        if vectors < row["chunks"]:
            remedy = f"`citeloom reconcile -w {name}` rebuilds them."
            return CheckResult("index", "fault", f"{name} has {vectors} vectors for {row['chunks']} chunks. {remedy}")
    return CheckResult("index", "ok", "Every finished document's chunks have vectors.")


async def _embedding(settings: Settings, stores: Stores) -> CheckResult:
    fingerprint = await stores.vectors.fingerprint()
    if fingerprint is None or not fingerprint.used:
        return CheckResult("embedding", "ok", "The index is empty, and takes any model.")
    if fingerprint.spare:
        # It needs the embedding libraries, which some services' installs leave out.
        from citeloom_tools.index.reembed import unfinished_target

        model = (await unfinished_target(stores) or fingerprint).model
        remedy = "If it has stopped, run `citeloom reembed` again with that model."
        return CheckResult("embedding", "fault", f"A re-embed to {model} is unfinished. {remedy}")
    try:
        async with aclosing(await open_embedder(settings)) as embedder:
            await verify_embedder(embedder, stores.vectors)
    except CiteloomError as error:
        return CheckResult("embedding", "fault", error.message)
    return CheckResult("embedding", "ok", f"{settings.embedding_model} matches the index.")
