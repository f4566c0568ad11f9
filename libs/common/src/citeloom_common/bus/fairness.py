"""Keeps one workspace's bulk import from starving another's upload.

Each topic has a main queue and a turn queue, for which every worker keeps a slot. A workspace has at most one message
in the turn queue. When it has none there, and its next message waits behind another workspace's, its message is moved
over. So workspaces take turns, and a workspace that is alone never uses the turn queue.
"""

from contextlib import suppress

from nats.js import JetStreamContext, api
from nats.js.errors import NotFoundError

from citeloom_common.bus.events import SUBJECT_ROOT, Topic
from citeloom_common.bus.streams import discard_message, last_message

TURNS_ROOT = f"{SUBJECT_ROOT}.turn"


def turn_subject(subject: str) -> str:
    """The same subject or filter, in the turn queue."""
    return TURNS_ROOT + subject.removeprefix(SUBJECT_ROOT)


def turn_consumer(topic: Topic) -> str:
    return f"{topic.consumer}-turns"


async def give_turn(jetstream: JetStreamContext, stream: str, topic: Topic, workspace: str) -> None:
    """Safe to interrupt or to run twice at once: at worst, a message is delivered twice."""
    # There may be no message to move, or no turn consumer yet to receive it.
    with suppress(NotFoundError):
        line = await jetstream.consumer_info(stream, topic.consumer)
        if (line.num_pending or 0) < 2 or line.delivered is None:
            return
        own = f"{SUBJECT_ROOT}.{topic}.{workspace}.*"
        front = await jetstream.get_msg(stream, line.delivered.stream_seq + 1, topic.subjects, next=True)
        waiting = await jetstream.get_msg(stream, front.seq, own, next=True)
        if waiting.seq != front.seq and await last_message(jetstream, stream, turn_subject(own)) is None:
            await jetstream.consumer_info(stream, turn_consumer(topic))
            await _move(jetstream, stream, waiting)


async def _move(jetstream: JetStreamContext, stream: str, message: api.RawStreamMsg) -> None:
    assert message.subject
    assert message.seq
    headers = {api.Header.MSG_ID.value: f"{message.subject}:turn:{message.seq}"}
    await jetstream.publish(turn_subject(message.subject), message.data or b"", stream=stream, headers=headers)
    await discard_message(jetstream, stream, message.seq)
