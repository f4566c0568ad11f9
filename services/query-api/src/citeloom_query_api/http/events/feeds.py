"""What each event stream has yet to send. A slow reader is sent the latest state, so no backlog grows."""

import asyncio
from abc import ABC, abstractmethod
from dataclasses import dataclass, field

from fastapi.sse import format_sse_event
from pydantic import BaseModel

from citeloom_common.jobs.job import UNFINISHED
from citeloom_query_api.library.documents.records import Document

# The second keeps nginx from holding the pieces back.
UNBUFFERED = {"Cache-Control": "no-cache", "X-Accel-Buffering": "no"}


@dataclass
class Snapshot:
    """What one read of a workspace found, for all its streams."""

    status_event: bytes = b""
    # By id, the `document` event of each that has changed lately.
    document_events: dict[str, bytes] = field(default_factory=dict)
    # Those followed documents that were read. None for one that is gone.
    followed: dict[str, Document | None] = field(default_factory=dict)


class Feed(ABC):
    def __init__(self, key_id: str | None) -> None:
        self.key_id = key_id
        self.has_ended = False
        self.has_news = asyncio.Event()
        self._unsent: dict[str, bytes] = {}

    @abstractmethod
    def update(self, snapshot: Snapshot) -> None: ...

    def take(self) -> bytes:
        self.has_news.clear()
        unsent, self._unsent = self._unsent, {}
        return b"".join(unsent.values())

    def end(self) -> None:
        self.has_ended = True
        self.has_news.set()

    def _put(self, subject: str, event: bytes) -> None:
        """It goes last, and replaces an unsent event on the same subject."""
        self._unsent.pop(subject, None)
        self._unsent[subject] = event
        self.has_news.set()


class DocumentFeed(Feed):
    def __init__(self, key_id: str | None, document_id: str, last_step: int) -> None:
        super().__init__(key_id)
        self.document_id = document_id
        self._last_step = last_step

    def update(self, snapshot: Snapshot) -> None:
        if self.document_id not in snapshot.followed:
            return
        document = snapshot.followed[self.document_id]
        if document is None:
            self._put("end", format_sse_event(event="deleted", data_str="{}"))
            self.end()
            return
        for step in document.history:
            if step.number > self._last_step:
                self._put(f"step {step.number}", event_of("step", step, step.number))
        self._last_step = document.history[-1].number
        if document.status not in UNFINISHED:
            self._put("end", event_of("document", document))
            self.end()


class WorkspaceFeed(Feed):
    def __init__(self, key_id: str | None) -> None:
        super().__init__(key_id)
        self._last = Snapshot()

    def update(self, snapshot: Snapshot) -> None:
        for document_id, event in snapshot.document_events.items():
            if event != self._last.document_events.get(document_id):
                self._put(document_id, event)
        # The status is sent last, so that "nothing pending" follows the last document's end.
        if snapshot.status_event != self._last.status_event or "status" in self._unsent:
            self._put("status", snapshot.status_event)
        self._last = snapshot


def event_of(name: str, data: BaseModel, number: int | None = None) -> bytes:
    return format_sse_event(event=name, data_str=data.model_dump_json(), id=None if number is None else str(number))
