"""Sessions in the graph. Each holds questions, insights and reading list entries, which may have a saved answer."""

from collections.abc import Awaitable, Callable, Iterable
from typing import Any, Literal, TypeVar

from citeloom_common.graph.copies import keep_copy
from citeloom_common.graph.store import Graph, Row, Transaction, queries_beside
from citeloom_query_api.answering.sessions.model import Session, SessionKey, sessions_prefix
from citeloom_query_api.base.problems import not_found
from citeloom_query_api.base.workspaces import next_generation

QUERIES = queries_beside(__file__)
T = TypeVar("T")
Label = Literal["Question", "Insight", "Reading"]

PAUSE_SECONDS = 30 * 60
ITEMS_PER_DELETE = 200
# The most insights or entries that a question looks through, from the newest.
MAX_ITEMS_READ = 1000


class SessionWriter:
    """Writes to a session within one transaction."""

    def __init__(self, transaction: Transaction, key: SessionKey, generation: int) -> None:
        self._transaction = transaction
        self._key = key
        self._generation = generation

    async def put(self, label: Label, properties: Row, item_id: str | None = None) -> str:
        """A new item's id rises with time, so that ids give the order."""
        item_id = item_id or f"{label.lower()}_{self._generation:016d}"
        query = QUERIES["add_item"]
        await self._transaction.rows(query, session=self._key.node_id, id=item_id, label=label, properties=properties)
        return item_id

    async def save_copy(
        self, item_id: str, json: str, source_ids: Iterable[str], named_ids: Iterable[str] = ()
    ) -> None:
        copy_id, query = f"saved_{item_id}", QUERIES["add_saved_copy"]
        row = await self._transaction.one(query, holder=item_id, id=copy_id, json=json, named_ids=list(named_ids))
        await keep_copy(self._transaction, copy_id, [*source_ids, *row["source_ids"]])


async def change_session(
    graph: Graph,
    key: SessionKey,
    change: Callable[[SessionWriter], Awaitable[T]],
    *,
    title: str | None = None,
    default_title: str | None = None,
) -> T:
    """Run a change on a session, which is made if it is absent."""

    async def run(transaction: Transaction) -> T:
        generation = await next_generation(transaction)
        await transaction.rows(
            QUERIES["visit_session"],
            id=key.node_id,
            prefix=sessions_prefix(key.user_id),
            title=title,
            default_title=default_title,
            pause_seconds=PAUSE_SECONDS,
            **key._asdict(),
        )
        return await change(SessionWriter(transaction, key, generation))

    return await graph.atomically(run)


async def read_sessions(graph: Graph, user_id: str | None, only: SessionKey | None = None) -> list[Session]:
    rows = await graph.rows(
        QUERIES["read_sessions"], prefix=sessions_prefix(user_id), id=only and only.node_id, pause_seconds=PAUSE_SECONDS
    )
    return [Session.model_validate(row["session"]) for row in rows]


async def require_session(graph: Graph, key: SessionKey) -> Session:
    if found := await read_sessions(graph, key.user_id, key):
        return found[0]
    raise not_found("session")


async def read_items(graph: Graph, sessions: str, label: Label, **options: Any) -> list[Row]:
    """`sessions` is one's node id, or the prefix of a user's. The options are `id`, `newest_first` and a page's."""
    defaults = {"id": None, "newest_first": False, "after": [""], "limit": MAX_ITEMS_READ}
    return await graph.rows(QUERIES["read_items"], sessions=sessions, label=label, **defaults | options)


async def delete_item(graph: Graph, key: SessionKey, item_id: str) -> None:
    async def delete(transaction: Transaction) -> None:
        await next_generation(transaction)
        await transaction.rows(QUERIES["delete_items"], session=key.node_id, id=item_id, limit=1)

    await graph.atomically(delete)


async def delete_session(graph: Graph, key: SessionKey) -> None:
    """The session goes with the last batch, so an interrupted call can be repeated."""

    async def delete_batch(transaction: Transaction) -> bool:
        await next_generation(transaction)
        row = await transaction.one(QUERIES["delete_items"], session=key.node_id, id=None, limit=ITEMS_PER_DELETE)
        if is_last := bool(row["deleted"] < ITEMS_PER_DELETE):
            await transaction.rows(QUERIES["delete_session"], session=key.node_id)
        return is_last

    while not await graph.atomically(delete_batch):
        pass
