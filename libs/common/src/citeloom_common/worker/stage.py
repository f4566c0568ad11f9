"""What a service gives to the worker, and what the worker gives to a stage."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager, suppress
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar

from citeloom_common.bus.events import Event, Topic
from citeloom_common.bus.queue import Queue
from citeloom_common.errors import Superseded, Unanswered
from citeloom_common.graph.store import Query, Row, Transaction
from citeloom_common.jobs import ledger
from citeloom_common.jobs.job import ROUTES
from citeloom_common.settings import Settings
from citeloom_common.stores import Stores, Workspace
from citeloom_domain.parsed import Notice, ParsedDocument

T = TypeVar("T")


@dataclass(frozen=True)
class Work:
    """One source at one stage."""

    event: Event
    workspace: Workspace
    # For further jobs that the stage adds. The worker publishes this job's own next event.
    queue: Queue

    @property
    def source_id(self) -> str:
        return self.event.source_id

    @property
    def stage(self) -> str:
        return ROUTES[self.event.topic].stage

    async def write(self, change: Callable[[Transaction], Awaitable[T]]) -> T:
        """Run a change while holding the source's lock. Raises Superseded if the work is no longer wanted."""

        async def guarded(transaction: Transaction) -> T:
            await ledger.lock_awaiting(transaction, self.event)
            return await change(transaction)

        # A transaction that stalled, or waited for a stalled one's lock, is not the source's fault. It gets one retry.
        with suppress(Unanswered):
            return await self.workspace.graph.atomically(guarded)
        return await self.workspace.graph.atomically(guarded)

    async def write_query(self, query: Query, **parameters: Any) -> list[Row]:
        """One guarded statement, which is given `$source_id`."""
        return await self.write(lambda transaction: transaction.rows(query, source_id=self.source_id, **parameters))

    async def require_wanted(self) -> None:
        """Lets a long stretch of work outside the graph end early."""
        await self.workspace.graph.atomically(lambda transaction: ledger.lock_awaiting(transaction, self.event))

    async def source(self) -> Row:
        """The properties of the source's node."""
        row = await self.workspace.graph.first(ledger.QUERIES["read_job"], id=self.source_id)
        if row is None:
            raise Superseded("The source was deleted.")
        return dict(row["job"])

    async def parsed(self) -> ParsedDocument:
        content = await self.workspace.files.read((await self.source())["parsed_file"])
        return ParsedDocument.model_validate_json(content)


class Stage(ABC):
    """One step of the pipeline. `run` may be repeated or run twice at once, and must give the same result."""

    topics: ClassVar[tuple[Topic, ...]]
    # Whether `stage_timeout` bounds an attempt. If not, each of its steps must have a limit of its own.
    is_timed: ClassVar[bool] = True

    async def check(self) -> None:  # noqa: B027
        """Raise StoreDown or Paused if work would be in vain now."""

    async def admit(self, work: Work) -> None:  # noqa: B027
        """As `check`, for one source."""

    @abstractmethod
    async def run(self, work: Work) -> list[Notice]: ...

    async def clean_up(self, work: Work) -> None:  # noqa: B027
        """The source has been deleted. Remove what `run` may have written outside the graph since."""


@dataclass(frozen=True)
class PeriodicTask:
    """Routine work. Every replica runs it, so it must be safe to run twice at once."""

    name: str
    interval: float
    run: Callable[[], Awaitable[None]]


@dataclass(frozen=True)
class WorkerSpec:
    stages: Sequence[Stage]
    periodic_tasks: Sequence[PeriodicTask] = ()


@dataclass(frozen=True)
class Service:
    name: str
    # Loads the service's models and wires its stages. The stores may not answer yet.
    build: Callable[[Settings, Stores], AbstractAsyncContextManager[WorkerSpec]]
    uses_vectors: bool = False
