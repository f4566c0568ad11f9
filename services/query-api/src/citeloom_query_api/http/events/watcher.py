"""One watcher for each workspace that has event streams. It reads the graph when NATS signals a change."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager

import structlog

from citeloom_common.bus.changes import Listener
from citeloom_common.errors import StoreDown
from citeloom_common.graph.store import queries_beside
from citeloom_common.process.tasks import honour_cancellation
from citeloom_common.stores import Workspace
from citeloom_query_api.base.context import Context
from citeloom_query_api.base.problems import RETRY_AFTER, Problem
from citeloom_query_api.base.status import read_status
from citeloom_query_api.base.workspaces import find_workspace
from citeloom_query_api.http.events.feeds import DocumentFeed, Feed, Snapshot, WorkspaceFeed, event_of
from citeloom_query_api.library.documents.records import Document

QUERIES = queries_beside(__file__)
# The least time between reads. The signals that come meanwhile share the next one.
REST_SECONDS = 0.25
# Everything is read this often, for lost signals and for changes that have none, such as a revoked key.
FALLBACK_SECONDS = 10.0
OUTAGE_RETRY_SECONDS = 1.0
# A change is stamped when its transaction begins and seen when it commits, so each read looks back this far.
OVERLAP_MS = 5000

log = structlog.get_logger()


def _watchers(_: Context) -> dict[str, "Watcher"]:
    """By the name of their workspace."""
    return {}


@contextmanager
def following(context: Context, workspace: Workspace, feed: Feed) -> Iterator[None]:
    """Has the feed kept current. A watcher starts with its workspace's first feed, and stops with the last."""
    watchers, limit = context.shared(_watchers), context.settings.max_event_streams
    if sum(len(each.feeds) for each in watchers.values()) >= limit:
        detail = f"{limit} event streams are open already, the most that CITELOOM_MAX_EVENT_STREAMS allows."
        raise Problem(429, "too_many_streams", detail, RETRY_AFTER)
    if workspace.name not in watchers:
        watchers[workspace.name] = Watcher(context, workspace)
    watcher = watchers[workspace.name]
    watcher.add(feed)
    try:
        yield
    finally:
        watcher.feeds.remove(feed)
        if not watcher.feeds:
            watchers.pop(workspace.name).stop()


class Watcher:
    def __init__(self, context: Context, workspace: Workspace) -> None:
        self.feeds: set[Feed] = set()
        self._context = context
        self._workspace = workspace
        self._listener = Listener()
        # Neo4j's time at the last read of the changed documents.
        self._since: int | None = None
        self._task = asyncio.create_task(self._watch())

    def add(self, feed: Feed) -> None:
        """Its first events come from the next read."""
        self.feeds.add(feed)
        if self._context.closing.is_set():
            feed.end()
        elif isinstance(feed, DocumentFeed):
            self._listener.hear(feed.document_id)
        else:
            self._listener.wake()

    def stop(self) -> None:
        self._task.cancel()

    async def _watch(self) -> None:
        full_read_at = time.monotonic() + FALLBACK_SECONDS
        with self._context.signals.listen(self._workspace.name, self._listener):
            while not self._context.closing.is_set():
                changed = await self._listener.changes(full_read_at - time.monotonic())
                is_full = time.monotonic() >= full_read_at
                if is_full:
                    full_read_at = time.monotonic() + FALLBACK_SECONDS
                feeds = [feed for feed in self.feeds if not feed.has_ended]
                try:
                    await self._update(feeds, None if is_full else changed)
                except StoreDown:
                    full_read_at = time.monotonic() + OUTAGE_RETRY_SECONDS
                except Exception:
                    # Their clients connect again, where they would otherwise wait in vain.
                    log.exception("watcher.failed", workspace=self._workspace.name)
                    _end(feeds)
                honour_cancellation()
                await asyncio.sleep(REST_SECONDS)
        _end(list(self.feeds))

    async def _update(self, feeds: list[Feed], changed: set[str] | None) -> None:
        """Of the followed documents, only the `changed` ones are read, or all if that is None."""
        followed = {feed.document_id for feed in feeds if isinstance(feed, DocumentFeed)}
        snapshot = Snapshot(followed=await self._read_followed(followed if changed is None else followed & changed))
        now = None
        if any(isinstance(feed, WorkspaceFeed) for feed in feeds):
            now = await self._read_progress(snapshot)
        elif not snapshot.followed:
            return
        # Checked last, so that nothing is sent that was read after a key was revoked or the workspace erased.
        allowed = await self._allowed_keys({feed.key_id for feed in feeds if feed.key_id})
        self._since = now
        for feed in feeds:
            if feed.key_id in allowed:
                feed.update(snapshot)
            else:
                feed.end()

    async def _read_followed(self, ids: set[str]) -> dict[str, Document | None]:
        rows = await self._workspace.graph.read(QUERIES["read_followed"], ids=sorted(ids)) if ids else []
        return dict.fromkeys(ids) | {row["id"]: Document.of(row["document"]) for row in rows}

    async def _read_progress(self, snapshot: Snapshot) -> int:
        """Returns Neo4j's time. The status is read first, so that it is never ahead of the documents."""
        snapshot.status_event = event_of("status", await read_status(self._workspace))
        row = await self._workspace.graph.one(QUERIES["changed_documents"], since=self._since, overlap_ms=OVERLAP_MS)
        snapshot.document_events = {each["id"]: event_of("document", Document.of(each)) for each in row["documents"]}
        return int(row["now"])

    async def _allowed_keys(self, key_ids: set[str]) -> set[str | None]:
        """None stands for the callers that needed no key."""
        if not await find_workspace(self._workspace):
            return set()
        graph = self._context.stores.graph
        rows = await graph.read(QUERIES["find_valid_keys"], ids=sorted(key_ids)) if key_ids else []
        return {None, *(row["id"] for row in rows)}


def _end(feeds: list[Feed]) -> None:
    for feed in feeds:
        feed.end()
