"""Faults are dealt in rounds. After each, nothing is lost or stuck, and the stores hold what a clean run's do."""

import time
from contextlib import ExitStack
from datetime import timedelta
from functools import partial
from random import Random

import pytest

from citeloom_common.process.tasks import retry_with_backoff
from citeloom_linker.erasure.strays import remove_stray_files
from tests.support.disks import small_disk
from tests.support.library import Library
from tests.support.llm import ScriptedModel
from tests.support.waiting import until
from tests.system.chaos.cluster import stream_info
from tests.system.chaos.contents import differences, read_contents
from tests.system.chaos.deployment import SERVICES, deployed
from tests.system.chaos.faults import Faults, schedule
from tests.system.chaos.feeding import Feeder
from tests.system.chaos.sources import CircleEmbedder, scripted_answer

# Each round has new workspaces, which keeps them below the caps past which the order of uploads can matter.
FAULTS_PER_ROUND = 25
WORKSPACES = ("north", "south")
DISK_MB = 1024


def pytest_generate_tests(metafunc):
    if "kinds" in metafunc.fixturenames:
        kinds = schedule(metafunc.config.getoption("faults", 0), Random(metafunc.config.getoption("seed", 1)))
        rounds = [kinds[start : start + FAULTS_PER_ROUND] for start in range(0, len(kinds), FAULTS_PER_ROUND)]
        metafunc.parametrize(
            ("number", "kinds"), [pytest.param(n, each, id=str(n)) for n, each in enumerate(rounds, 1)]
        )


@pytest.fixture(scope="module")
async def deployment(tmp_path_factory, pytestconfig):
    """The short form has no language model, whose pass would double its work."""
    with ExitStack() as stack:
        options = stack.enter_context(CircleEmbedder()).settings()
        if pytestconfig.getoption("faults", 0):
            options |= stack.enter_context(ScriptedModel(scripted_answer)).settings()
        folder = tmp_path_factory.mktemp("chaos-data")
        disk = stack.enter_context(small_disk(folder, DISK_MB))
        async with deployed(folder, tmp_path_factory.mktemp("chaos-logs"), disk, **options) as deployment:
            yield deployment


async def is_idle(library):
    """Work that a full disk paused is not pending until its next sweep."""
    response = await library.request("GET", "/status")
    status = response.json()
    assert {cause["code"] for cause in status.get("pause_reasons", ())} <= {"disk_full"}
    return response.is_success and status["pending"] == status["paused"] == 0


async def settle(deployment, libraries):
    """Every job ends well with no help, and leaves no message behind."""
    await deployment.until_ready()
    for library in libraries:
        await until(partial(is_idle, library))
        assert await library.all("/dead-letters") == []

    async def queue_is_empty():
        return (await stream_info(deployment.stores.bus)).state.messages == 0

    await until(queue_is_empty)


async def require_all_kept(feeder):
    documents = await feeder.library.all("/documents")
    assert {each["id"]: each["status"] for each in documents} == dict.fromkeys(feeder.documents, "done")
    users = {episode["user_id"] for episode in feeder.episodes.values()}
    episodes = [each for user in users for each in await feeder.library.all("/episodes", user_id=user)]
    assert {each["id"]: each["status"] for each in episodes} == dict.fromkeys(feeder.episodes, "done")


def require_no_blame(deployment):
    """An outage uses no attempt of a source, and is no unexpected error."""
    records = [record for name in SERVICES for record in deployment.processes.records(name)]
    # Whether a transaction runs out of time depends on the machine. `settle` has seen that none cost a source.
    retried = [each for each in records if each["event"] == "stage.retrying" and each["code"] != "timed_out"]

    assert "stage.finished" in {each["event"] for each in records}
    assert (retried, [each for each in records if each["level"] == "error"]) == ([], [])


@pytest.mark.timeout(1800)
async def test_nothing_is_lost_and_the_stores_equal_a_clean_runs(deployment, number, kinds, tally, pytestconfig):
    seed = f"{pytestconfig.getoption('seed', 1)} {number}"
    feeders = [Feeder(deployment.http, f"{name}-{number}", Random(f"{seed} {name}")) for name in WORKSPACES]
    await deployment.until_ready()
    for feeder in feeders:
        await feeder.library.call("PUT")
        feeder.feed()
    faults = Faults(deployment, feeders, Random(seed))

    try:
        for kind in kinds:
            met = await faults.deal(kind)
            tally["dealt"][kind] += 1
            tally["met"][kind] += met
            print(time.strftime("%X"), kind, "met work" if met else "met no work")
    finally:
        await faults.finish()
    for feeder in feeders:
        await feeder.finish()
    await settle(deployment, [feeder.library for feeder in feeders])
    print(time.strftime("%X"), "settled")

    twins = [Library(deployment.http, f"{feeder.library.name}-clean") for feeder in feeders]
    for feeder, twin in zip(feeders, twins, strict=True):
        await require_all_kept(feeder)
        await feeder.send_survivors(twin)
    await settle(deployment, twins)
    # A process that dies between storing a file and recording it leaves one, which the linker removes after an hour.
    await retry_with_backoff(lambda: remove_stray_files(deployment.stores, older_than=timedelta(0)))
    found = []
    for feeder, twin in zip(feeders, twins, strict=True):
        ours, clean = [await read_contents(deployment, each.name) for each in (feeder.library, twin)]
        found += differences(ours, clean)
        tally["totals"].update(feeder.accepted)
        tally["totals"].update(f"{line.split()[0]}s compared" for line in clean.elements())
    assert not found, "\n".join(found[:40])
    require_no_blame(deployment)
    assert tally["met"].total() > tally["dealt"].total() / 2


async def test_the_comparison_notices_a_loss_in_each_store(deployment):
    name, stores = f"{WORKSPACES[0]}-1-clean", deployment.stores
    earlier = await read_contents(deployment, name)

    async def noticed():
        nonlocal earlier
        before, earlier = earlier, await read_contents(deployment, name)
        return {line.split()[0] for line in differences(earlier, before)}

    for pattern, damage, kinds in (
        ("(n:Entity)", "SET n.name = 'Another'", {"node"}),
        ("(n:Paper)-[edge:CITES]->()", "DELETE edge", {"edge"}),
        ("(n:Chunk)-[:HAS_MENTION]->(m)", "CREATE (n)-[:HAS_MENTION]->(m)", {"edge"}),
        ("(n:FactVersion {origin: 'user'})", "SET n.expired_at = datetime()", {"node", "edge"}),
    ):
        text = f"MATCH {pattern} WHERE n.workspace = $name AND n.expired_at IS NULL WITH * LIMIT 1 {damage}"
        await deployment.cypher(text, name=name)
        assert await noticed() == kinds, damage
    (row,) = await deployment.cypher("MATCH (d:Document {workspace: $name}) RETURN d.id, d.file LIMIT 1", name=name)
    await stores.workspace(name).vectors.delete(source_ids=[row["d.id"]])
    assert await noticed() == {"vector"}
    await stores.workspace(name).files.delete(row["d.file"])
    assert await noticed() == {"file"}
