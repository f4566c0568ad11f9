"""The queue and the file store on real NATS servers: a cluster of three, and a single one."""

import signal
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from random import Random

import pytest
from nats.js import api
from nats.js.errors import APIError

from citeloom_common.bus import files, queue
from citeloom_common.bus.connection import Bus
from citeloom_common.bus.events import Event, Topic, decode_event
from citeloom_common.bus.files import FileMissing, FileStore
from citeloom_common.bus.queue import Queue, is_passed_over, subqueues_of
from citeloom_common.errors import CannotStart, StoreDown
from citeloom_common.process.tasks import retry_with_backoff
from citeloom_common.settings import Settings
from citeloom_launcher.folder import DataFolder
from citeloom_launcher.stores import nats_command
from tests.support.ports import free_port
from tests.support.waiting import until
from tests.system.chaos.cluster import leader_of, start_cluster, stream_info
from tests.system.chaos.processes import Processes

TOPIC = Topic.FILE_UPLOADED
CONTENT = Random(1).randbytes(2 * files.PIECE_BYTES + 7)
STREAMS = (queue.STREAM, files.STREAM)


@pytest.fixture
def processes(tmp_path):
    with Processes(tmp_path / "logs") as processes:
        yield processes


@pytest.fixture
def single_url(processes, tmp_path):
    folder, port = DataFolder(tmp_path), free_port()
    folder.prepare()
    processes.add(nats_command(Settings(), folder, port))
    return folder.with_local_stores(Settings(), {"nats": port}).nats_url


@asynccontextmanager
async def connected(url, replicas=1):
    bus = Bus(Settings(nats_url=url, nats_replicas=replicas))
    try:
        await retry_with_backoff(bus.connect)
        yield bus
    finally:
        await bus.close()


async def provision(bus):
    await retry_with_backoff(Queue(bus).provision)
    await retry_with_backoff(lambda: FileStore(bus).provision("install"))
    await retry_with_backoff(lambda: Queue(bus).provision_consumer(TOPIC, 60))


def event(workspace, source_id):
    return Event(topic=TOPIC, workspace=workspace, source_id=source_id, generation=1, run=1, correlation_id="test")


async def take(bus, line, count):
    async def attempt():
        async with bus.jetstream() as jetstream:
            subscription = await jetstream.pull_subscribe_bind(line.consumer, queue.STREAM)
            (message,) = await subscription.fetch(1, timeout=2)
            await message.ack_sync()
            return decode_event(message.data).source_id

    return [await retry_with_backoff(attempt) for _ in range(count)]


async def consumers_have_three_copies(bus):
    async def ask():
        async with bus.jetstream() as jetstream:
            return [
                (await jetstream.consumer_info(queue.STREAM, line.consumer)).cluster for line in subqueues_of(TOPIC)
            ]

    return all([peer.current for peer in each.replicas or ()] == [True, True] for each in await retry_with_backoff(ask))


async def test_copies_are_raised_and_never_lowered_and_outlive_the_server_that_was_first(processes, tmp_path):
    urls = start_cluster(processes, tmp_path)
    async with connected(urls["nats-1"]) as bus:
        await provision(bus)
        name = await FileStore(bus).within("lab").put("doc", CONTENT)
        for each in (event("bulk", "b1"), event("bulk", "b2")):
            await Queue(bus).publish(each)
        async with bus.jetstream() as jetstream:
            await jetstream.update_stream((await jetstream.stream_info(queue.STREAM)).config, max_msgs=1234)
    for replicas in (3, 1):
        async with connected(urls["nats-2"], replicas) as bus:
            await provision(bus)
            for stream in STREAMS:
                await leader_of(bus, stream)
            configs = [(await stream_info(bus, stream)).config for stream in STREAMS]
            assert [config.num_replicas for config in configs] == [3, 3]
            assert (configs[0].max_msgs, configs[1].description) == (1234, "install")
    async with connected(urls["nats-3"], 5) as bus:
        with pytest.raises(StoreDown, match="asks for 5 copies, and NATS has too few servers"):
            await Queue(bus).provision()
        await until(lambda: consumers_have_three_copies(bus))
        leader = await leader_of(bus)

    # The client is told of this server alone, which then falls silent and closes no connection.
    async with connected(urls[leader], 3) as bus:
        processes.send(leader, signal.SIGSTOP)
        await until(lambda: bus.broker._connection.stats["reconnects"])
        await retry_with_backoff(lambda: Queue(bus).publish(event("small", "s1")))

        waiting, turns = subqueues_of(TOPIC)
        assert await take(bus, turns, 1) == ["s1"]
        assert await take(bus, waiting, 2) == ["b1", "b2"]
        assert await retry_with_backoff(lambda: FileStore(bus).within("lab").read(name)) == CONTENT


async def test_a_single_server_refuses_copies_in_plain_words(single_url):
    async with connected(single_url, 3) as three, connected(single_url) as one:
        for _ in ("to make", "to raise"):
            for step in (Queue(three).provision, lambda: FileStore(three).provision("install")):
                with pytest.raises(CannotStart, match="asks for 3 copies, and this NATS is a single server"):
                    await step()
            await provision(one)


async def test_an_election_is_an_outage_and_a_bad_request_is_not(single_url):
    async def answer(code, err_code):
        async with bus.client():
            APIError.from_error({"code": code, "err_code": err_code, "description": "As a server says it"})

    async with connected(single_url) as bus:
        for code, err_code in ((503, 10008), (500, 10009), (500, 10118), (500, 10119), (409, 10158), (429, 10167)):
            with pytest.raises(StoreDown):
                await answer(code, err_code)
        with pytest.raises(APIError):
            await answer(400, 10003)


async def test_a_file_is_missing_only_if_its_store_says_so(single_url):
    async with connected(single_url) as bus, bus.jetstream() as jetstream:
        await provision(bus)
        store = FileStore(bus)
        lab = store.within("lab")
        whole, empty, cut, deleted = [await lab.put("doc", content) for content in (CONTENT, b"", CONTENT, b"x")]
        await lab.delete(deleted)
        await jetstream.purge_stream(
            files.STREAM, subject=f"{files.PIECE_SUBJECTS}.{(await store.find(f'lab/{cut}')).nuid}", keep=2
        )
        await jetstream.publish(f"{files.PIECE_SUBJECTS}.unfinished", b"x")

        await store.purge_unfinished(datetime.now(UTC))

        assert [await lab.read(name) for name in (whole, empty)] == [CONTENT, b""]
        assert {name for _, name in await store.stored_before(datetime.now(UTC))} == {whole, empty, cut}
        assert (await jetstream.stream_info(files.STREAM)).state.messages == 4 + 3 + 2
        for name in (cut, deleted):
            with pytest.raises(FileMissing):
                await lab.read(name)
        await jetstream.delete_stream(files.STREAM)
        with pytest.raises(StoreDown):
            await lab.read(whole)


@pytest.mark.parametrize(
    ("sequence", "in_hand", "expected"), [(9, 0, False), (9, 1, False), (6, 1, False), (6, 0, True), (4, 1, True)]
)
def test_a_message_behind_its_consumer_does_not_pass_for_queued(sequence, in_hand, expected):
    consumer = api.ConsumerInfo(
        name="line",
        stream_name=queue.STREAM,
        config=api.ConsumerConfig(),
        created=datetime.now(UTC),
        delivered=api.SequenceInfo(consumer_seq=8, stream_seq=8),
        ack_floor=api.SequenceInfo(consumer_seq=4, stream_seq=4),
        num_ack_pending=in_hand,
    )

    assert is_passed_over(sequence, consumer) == expected
