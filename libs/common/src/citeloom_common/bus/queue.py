"""The work queue: one stream, and for each topic a durable pull consumer, with a second for fairness.

One workspace's bulk import must not starve another's upload. So each topic has a main queue and a turn queue, for
which every worker keeps a slot. A workspace has at most one message in the turn queue. When it has none there, and its
next message waits behind another workspace's, its message is moved over. So workspaces take turns, and a workspace
that is alone never uses the turn queue.
"""

import uuid
from contextlib import suppress
from typing import NamedTuple

from nats.js import JetStreamContext, api
from nats.js.errors import NotFoundError

from citeloom_common.bus.changes import signal_change
from citeloom_common.bus.connection import Bus
from citeloom_common.bus.events import SUBJECT_ROOT, Event, Topic
from citeloom_common.bus.streams import discard_message, ensure_stream, last_message

STREAM = "CITELOOM_WORK"
TURNS_ROOT = f"{SUBJECT_ROOT}.turn"


class Subqueue(NamedTuple):
    consumer: str
    subjects: str


def subqueues_of(topic: Topic) -> tuple[Subqueue, Subqueue]:
    """A topic's main queue and its turn queue."""
    return Subqueue(topic.consumer, topic.subjects), Subqueue(turn_consumer(topic), turn_subject(topic.subjects))


def is_passed_over(sequence: int, consumer: api.ConsumerInfo) -> bool:
    """Whether a message is neither ahead of its consumer nor possibly in a worker's hands."""
    if consumer.delivered is None or consumer.ack_floor is None or sequence > consumer.delivered.stream_seq:
        return False
    return not consumer.num_ack_pending or sequence <= consumer.ack_floor.stream_seq


class Queue:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus

    async def provision(self) -> None:
        config = api.StreamConfig(
            name=STREAM,
            subjects=[f"{SUBJECT_ROOT}.>"],
            retention=api.RetentionPolicy.WORK_QUEUE,
            storage=api.StorageType.FILE,
            num_replicas=self._bus.replicas,
        )
        await ensure_stream(self._bus, STREAM, lambda jetstream: jetstream.add_stream(config))

    async def provision_consumer(self, topic: Topic, ack_wait: float) -> None:
        for line in subqueues_of(topic):
            # Deliveries are unlimited because outages cause them too. Attempts are counted on the job.
            config = api.ConsumerConfig(
                durable_name=line.consumer,
                filter_subject=line.subjects,
                ack_policy=api.AckPolicy.EXPLICIT,
                ack_wait=ack_wait,
                max_deliver=-1,
                max_ack_pending=-1,
            )
            async with self._bus.jetstream() as jetstream:
                await jetstream.add_consumer(STREAM, config)

    async def backlog(self, topic: Topic) -> int | None:
        """Messages waiting or in hand, or None if the topic lacks a consumer."""
        total = 0
        for line in subqueues_of(topic):
            if (info := await self._consumer(line.consumer)) is None:
                return None
            total += (info.num_pending or 0) + (info.num_ack_pending or 0)
        return total

    async def is_attended(self, topic: Topic) -> bool:
        """Whether some worker is asking for the topic's messages, or holds one."""
        info = await self._consumer(topic.consumer)
        return bool(info and (info.num_waiting or info.num_ack_pending))

    async def _consumer(self, name: str) -> api.ConsumerInfo | None:
        async with self._bus.jetstream() as jetstream:
            try:
                info: api.ConsumerInfo = await jetstream.consumer_info(STREAM, name)
            except NotFoundError:
                return None
        return info

    async def publish(self, event: Event) -> None:
        await self._publish(event, event.message_id)

    async def publish_if_absent(self, event: Event) -> bool:
        """Publish unless the source has a message on that topic, waiting or in hand."""
        async with self._bus.jetstream() as jetstream:
            # Checked in the order in which a message moves, so that one being moved is not missed.
            for subject, line in zip(
                (event.subject, turn_subject(event.subject)), subqueues_of(event.topic), strict=True
            ):
                if await self._will_deliver(jetstream, line, subject):
                    return False
        # The first message's id may still be in the duplicate window.
        await self._publish(event, f"{event.message_id}:{uuid.uuid4().hex}")
        return True

    async def _will_deliver(self, jetstream: JetStreamContext, line: Subqueue, subject: str) -> bool:
        """After a change of leader, a consumer can skip a message. That one is removed, or it would look queued."""
        message = await last_message(jetstream, STREAM, subject)
        if message is None or message.seq is None:
            return False
        info = await self._consumer(line.consumer)
        if info is None or not is_passed_over(message.seq, info):
            return True
        await discard_message(jetstream, STREAM, message.seq)
        return False

    async def give_turn(self, topic: Topic, workspace: str) -> None:
        """Let the workspace's next message pass those of others, unless one of its own is doing so."""
        async with self._bus.jetstream() as jetstream:
            await _give_turn(jetstream, topic, workspace)

    async def signal(self, workspace: str, job_id: str) -> None:
        await signal_change(self._bus, workspace, job_id)

    async def _publish(self, event: Event, message_id: str) -> None:
        # Whoever adds or restarts a job publishes it next, so this signals all changes but a worker's own.
        await self.signal(event.workspace, event.source_id)
        async with self._bus.jetstream() as jetstream:
            headers = {api.Header.MSG_ID.value: message_id}
            await jetstream.publish(event.subject, event.model_dump_json().encode(), stream=STREAM, headers=headers)
        await self.give_turn(event.topic, event.workspace)


def turn_subject(subject: str) -> str:
    """The same subject or filter, in the turn queue."""
    return TURNS_ROOT + subject.removeprefix(SUBJECT_ROOT)


def turn_consumer(topic: Topic) -> str:
    return f"{topic.consumer}-turns"


async def _give_turn(jetstream: JetStreamContext, topic: Topic, workspace: str) -> None:
    """Safe to interrupt or to run twice at once: at worst, a message is delivered twice."""
    # There may be no message to move, or no turn consumer yet to receive it.
    with suppress(NotFoundError):
        line = await jetstream.consumer_info(STREAM, topic.consumer)
        if (line.num_pending or 0) < 2 or line.delivered is None:
            return
        own = f"{SUBJECT_ROOT}.{topic}.{workspace}.*"
        front = await jetstream.get_msg(STREAM, line.delivered.stream_seq + 1, topic.subjects, next=True)
        waiting = await jetstream.get_msg(STREAM, front.seq, own, next=True)
        if waiting.seq != front.seq and await last_message(jetstream, STREAM, turn_subject(own)) is None:
            await jetstream.consumer_info(STREAM, turn_consumer(topic))
            await _move(jetstream, waiting)


async def _move(jetstream: JetStreamContext, message: api.RawStreamMsg) -> None:
    assert message.subject
    assert message.seq
    headers = {api.Header.MSG_ID.value: f"{message.subject}:turn:{message.seq}"}
    await jetstream.publish(turn_subject(message.subject), message.data or b"", stream=STREAM, headers=headers)
    await discard_message(jetstream, STREAM, message.seq)
