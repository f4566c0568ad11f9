"""Named statements, and transactions on Neo4j that each have a timeout and sort driver errors into our own kinds.

In a `.cypher` file, each statement starts with a line `// name: its_name`, then comment lines that give its purpose.
"""

import asyncio
import random
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self, TypeVar

import neo4j
from neo4j import exceptions

from citeloom_common.errors import CannotStart, Contended, StoreDown, Unanswered
from citeloom_common.process.disk import Disk
from citeloom_common.settings import Settings

NAME_LINE = re.compile(r"^// name: (\w+)\n", re.MULTILINE)
COMMENT = re.compile(r"^\s*//.*", re.MULTILINE)
# A subquery is called with a bracket, and anything else that is called is a procedure.
WRITING = re.compile(r"\b(?:CREATE|MERGE|SET|REMOVE|DELETE|DROP)\b|\bCALL (?![({])", re.IGNORECASE)
T = TypeVar("T")
Row = dict[str, Any]

# A stalled worker loses its locks after this long, and its late commit fails.
TRANSACTION_SECONDS = 30.0
# Past the server's own timeout by this much, the server is taken to be down.
SILENCE_SECONDS = 5.0
CONNECT_SECONDS = 3.0
CONTENTION_RETRIES = 5
CONTENTION_WAIT_SECONDS = 0.05
CONTENTION_CODES = (
    "DeadlockDetected",
    "LockClientStopped",
    "LockAcquisitionTimeout",
    "Outdated",
    # Another transaction deleted a node between our match and our write.
    "EntityNotFound",
)
# A transaction that ran out of time while it waited for a lock has LockClientStopped instead.
TOO_SLOW_CODE = "TransactionTimedOut"
# Marked as transient by the server, though the same transaction would fail again. MemoryPoolOutOfMemoryError is
# not among them: that pool is shared, and has room again when other transactions end.
TOO_BIG_CODES = (".OutOfMemoryError", ".TransactionOutOfMemoryError")
# After three wrong passwords from any client, even the right one gets this for a while.
LOCKED_OUT_CODE = "AuthenticationRateLimit"
# After a failed write, every statement gets this text, under one of several codes.
HALTED_TEXT = "needs to be restarted"
# The write that failed.
WRITE_FAILED_CODES = ("TransactionLogError", "TransactionCommitFailed")


@dataclass(frozen=True)
class Query:
    name: str
    text: str

    @cached_property
    def only_reads(self) -> bool:
        return not WRITING.search(COMMENT.sub("", self.text))


def read_queries(path: Path) -> dict[str, Query]:
    _, *parts = NAME_LINE.split(path.read_text(encoding="utf-8"))
    names, texts = parts[::2], parts[1::2]
    if len(set(names)) < len(names):
        raise ValueError(f"{path} uses a name twice")
    return {name: Query(name, text.strip().removesuffix(";")) for name, text in zip(names, texts, strict=True)}


def queries_beside(module_file: str) -> dict[str, Query]:
    """The statements in the `.cypher` file that has a module's name."""
    return read_queries(Path(module_file).with_suffix(".cypher"))


QUERIES = queries_beside(__file__)
Observer = Callable[[Query, Row], None]


class Transaction:
    def __init__(self, transaction: neo4j.AsyncTransaction, bound: Mapping[str, Any]) -> None:
        self._transaction = transaction
        self._bound = bound

    async def rows(self, query: Query, **parameters: Any) -> list[Row]:
        result = await self._transaction.run(query.text, {**parameters, **self._bound})
        return [dict(record) async for record in result]

    async def first(self, query: Query, **parameters: Any) -> Row | None:
        return next(iter(await self.rows(query, **parameters)), None)

    async def one(self, query: Query, **parameters: Any) -> Row:
        (row,) = await self.rows(query, **parameters)
        return row


class Graph:
    """A handle on Neo4j. One from `within` sets `$workspace` in every statement, whatever the caller passes."""

    def __init__(
        self,
        driver: neo4j.AsyncDriver,
        disk: Disk,
        bound: Mapping[str, Any] | None = None,
        observer: Observer | None = None,
    ) -> None:
        self._driver = driver
        self._disk = disk
        self._bound = bound or {}
        self._observer = observer

    @classmethod
    def open(cls, settings: Settings) -> "Graph":
        if settings.neo4j_url is None:
            raise CannotStart("No Neo4j to use. Set CITELOOM_NEO4J_URL, or start `citeloom serve` first.")
        password = settings.neo4j_password
        driver = neo4j.AsyncGraphDatabase.driver(
            settings.neo4j_url,
            auth=(settings.neo4j_user, password.get_secret_value()) if password else None,
            connection_timeout=CONNECT_SECONDS,
            liveness_check_timeout=CONNECT_SECONDS,
            notifications_min_severity="OFF",
            telemetry_disabled=True,
        )
        return cls(driver, Disk(settings))

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    def within(self, workspace: str) -> "Graph":
        return Graph(self._driver, self._disk, {"workspace": workspace})

    def observed(self, observer: Observer) -> "Graph":
        """The same handle, which tells the observer of each statement that it runs in a transaction of its own."""
        return Graph(self._driver, self._disk, self._bound, observer)

    def tell_observer(self, query: Query, parameters: Row) -> None:
        if self._observer:
            self._observer(query, {**parameters, **self._bound})

    async def rows(self, query: Query, **parameters: Any) -> list[Row]:
        """Run one statement in a transaction of its own."""
        if query.only_reads:
            return await self.read(query, **parameters)
        self.tell_observer(query, parameters)
        return await self.atomically(lambda transaction: transaction.rows(query, **parameters))

    async def first(self, query: Query, **parameters: Any) -> Row | None:
        return next(iter(await self.rows(query, **parameters)), None)

    async def one(self, query: Query, **parameters: Any) -> Row:
        (row,) = await self.rows(query, **parameters)
        return row

    async def atomically(
        self, work: Callable[[Transaction], Awaitable[T]], *, seconds: float = TRANSACTION_SECONDS
    ) -> T:
        """Run `work` in one transaction. It runs again if another writer was in the way."""
        self._disk.require_minimum()
        return await _again_if_contended(lambda: self._attempt(work, seconds))

    async def read(self, query: Query, **parameters: Any) -> list[Row]:
        """Run one statement that writes nothing. It takes one round trip, where a write takes three."""
        self.tell_observer(query, parameters)

        async def attempt() -> list[Row]:
            async with _sorted_errors(TRANSACTION_SECONDS + SILENCE_SECONDS), self._driver.session() as session:
                statement = neo4j.Query(query.text, timeout=TRANSACTION_SECONDS)
                return [dict(record) async for record in await session.run(statement, {**parameters, **self._bound})]

        return await _again_if_contended(attempt)

    async def _attempt(self, work: Callable[[Transaction], Awaitable[T]], seconds: float) -> T:
        async with (
            _sorted_errors(seconds + SILENCE_SECONDS),
            self._driver.session() as session,
            await session.begin_transaction(timeout=seconds) as transaction,
        ):
            return await work(Transaction(transaction, self._bound))

    async def ping(self) -> None:
        """Runs a statement, since the server takes connections even when its database has halted or never started."""
        try:
            await self._ask(QUERIES["ping"])
        except StoreDown as error:
            if isinstance(error.__cause__, exceptions.DatabaseUnavailable):
                await self._require_started()
            raise

    async def _require_started(self) -> None:
        for row in await self._ask(QUERIES["find_failed_start"], database="system"):
            raise StoreDown(f"Neo4j could not start its database: {row['cause']}", code="store_damaged")

    async def _ask(self, query: Query, database: str | None = None) -> list[Row]:
        async with _sorted_errors(CONNECT_SECONDS), self._driver.session(database=database) as session:
            return [dict(record) async for record in await session.run(query.text)]

    async def close(self) -> None:
        await self._driver.close()


async def _again_if_contended(attempt: Callable[[], Awaitable[T]]) -> T:
    for number in range(CONTENTION_RETRIES):
        try:
            return await attempt()
        except Contended:
            await asyncio.sleep(CONTENTION_WAIT_SECONDS * 2**number * random.random())
    return await attempt()


@asynccontextmanager
async def _sorted_errors(seconds: float) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(seconds):
            yield
    except exceptions.Neo4jError as error:
        if outage := _as_outage(error):
            raise outage from error
        raise
    except (
        exceptions.ServiceUnavailable,
        exceptions.SessionExpired,
        exceptions.ConnectionAcquisitionTimeoutError,
        OSError,
    ) as error:
        raise StoreDown("Neo4j does not answer.") from error


def _as_outage(error: exceptions.Neo4jError) -> StoreDown | None:
    """None for an error of the statement itself."""
    code = error.code or ""
    if isinstance(error, exceptions.AuthError):
        return StoreDown("Neo4j refused the user or password.", code="store_refused")
    if code.endswith(LOCKED_OUT_CODE):
        return StoreDown("Neo4j refuses this user for a few seconds, after several wrong passwords.")
    if any(name in code for name in CONTENTION_CODES):
        return Contended("Neo4j is busy with another writer.")
    if TOO_SLOW_CODE in code:
        return Unanswered("Neo4j did not finish a transaction in time.")
    if isinstance(error, exceptions.DatabaseError) and HALTED_TEXT in (error.message or ""):
        return StoreDown("Neo4j has halted after a failed write. It must be restarted, with room on its disk.")
    if code.endswith(WRITE_FAILED_CODES):
        return StoreDown(f"Neo4j could not write: {error.message}")
    if (error.is_retryable() and not code.endswith(TOO_BIG_CODES)) or code.endswith("Terminated"):
        return StoreDown(f"Neo4j is not ready: {error.message}")
    return None
