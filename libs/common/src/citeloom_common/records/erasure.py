"""Erasing episodes, as the user asks or a retention setting demands. Call these under the user's lock."""

from collections.abc import Iterable
from typing import NamedTuple

from citeloom_common.graph.store import Transaction, queries_beside

QUERIES = queries_beside(__file__)


class Erased(NamedTuple):
    """What the job that follows must carry. It deletes the vectors, and derives facts again."""

    ids: list[str]
    dirty_keys: list[str]


async def erase_one(transaction: Transaction, node_id: str) -> list[str]:
    """Returns the keys to be marked."""
    await note_erasure(transaction, node_id)
    await withdraw_support(transaction, [node_id])
    return list((await transaction.one(QUERIES["erase_episode"], id=node_id))["keys"])


async def withdraw_support(transaction: Transaction, node_ids: list[str]) -> None:
    await transaction.rows(QUERIES["withdraw_support"], ids=node_ids)


async def erase_with_echoes(transaction: Transaction, node_ids: Iterable[str]) -> Erased:
    ids: list[str] = []
    for node_id in node_ids:
        ids += [node_id, *(row["id"] for row in await transaction.rows(QUERIES["find_echoes"], id=node_id))]
    ids = list(dict.fromkeys(ids))
    return Erased(ids, [key for each in ids for key in await erase_one(transaction, each)])


async def note_erasure(transaction: Transaction, episode_node_id: str) -> None:
    """Call it just before an episode is erased. It tells the consolidator what to rebuild."""
    await transaction.rows(QUERIES["note_loss"], ids=[episode_node_id], intent_ids=None)


async def note_lost_words(transaction: Transaction, episode_node_ids: list[str], goal_ids: list[str]) -> None:
    """The same for episodes that lose a sentence. Call it just before the goals stated there are deleted."""
    await transaction.rows(QUERIES["note_loss"], ids=episode_node_ids, intent_ids=goal_ids)
