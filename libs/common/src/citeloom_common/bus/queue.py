"""The work queue: one stream, and one durable pull consumer for each topic."""

import uuid

from nats.js import api
from nats.js.errors import NotFoundError

from citeloom_common.bus.connection import Bus
from citeloom_common.bus.events import SUBJECT_ROOT, Event, Topic

STREAM = "CITELOOM_WORK"


class Queue:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus

    async def provision(self) -> None:
        """Make the stream if it is missing. An existing one keeps the limits that its operator gave it."""
        async with self._bus.jetstream() as jetstream:
            try:
                await jetstream.stream_info(STREAM)
            except NotFoundError:
                await jetstream.add_stream(
                    name=STREAM,
                    subjects=[f"{SUBJECT_ROOT}.>"],
                    retention=api.RetentionPolicy.WORK_QUEUE,
                    storage=api.StorageType.FILE,
                )

    async def provision_consumer(self, topic: Topic, ack_wait: float) -> None:
        # Deliveries are unlimited because outages cause them too. Attempts are counted on the job.
        config = api.ConsumerConfig(
            durable_name=topic.consumer,
            filter_subject=topic.subjects,
            ack_policy=api.AckPolicy.EXPLICIT,
            ack_wait=ack_wait,
            max_deliver=-1,
            max_ack_pending=-1,
        )
        async with self._bus.jetstream() as jetstream:
            await jetstream.add_consumer(STREAM, config)

    async def backlog(self, topic: Topic) -> int | None:
        """Messages waiting or in hand, or None if the topic has no consumer."""
        info = await self._consumer(topic)
        return None if info is None else (info.num_pending or 0) + (info.num_ack_pending or 0)

    async def is_attended(self, topic: Topic) -> bool:
        """Whether some worker is asking for the topic's messages, or holds one."""
        info = await self._consumer(topic)
        return bool(info and (info.num_waiting or info.num_ack_pending))

    async def _consumer(self, topic: Topic) -> api.ConsumerInfo | None:
        async with self._bus.jetstream() as jetstream:
            try:
                info: api.ConsumerInfo = await jetstream.consumer_info(STREAM, topic.consumer)
            except NotFoundError:
                return None
        return info

    async def publish(self, event: Event) -> None:
        await self._publish(event, event.message_id)

    async def publish_if_absent(self, event: Event) -> bool:
        """Publish unless the source has a message on that topic, waiting or in hand."""
        async with self._bus.jetstream() as jetstream:
            try:
                await jetstream.get_last_msg(STREAM, event.subject)
            except NotFoundError:
                # The first message's id may still be in the duplicate window.
                await self._publish(event, f"{event.message_id}:{uuid.uuid4().hex}")
                return True
        return False

    async def _publish(self, event: Event, message_id: str) -> None:
        async with self._bus.jetstream() as jetstream:
            headers = {api.Header.MSG_ID.value: message_id}
            await jetstream.publish(event.subject, event.model_dump_json().encode(), stream=STREAM, headers=headers)
