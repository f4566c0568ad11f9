"""Telling the consolidator that an owner's graph has changed. An owner is one user, or the library.

Changes are noted on the owner and not queued, so that a thousand of them cost one visit, and none counts as pending.
"""

from functools import partial

from citeloom_common.errors import Superseded
from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Transaction
from citeloom_common.memory.batches import lock_memory
from citeloom_common.worker.stage import Work
from citeloom_domain.memory import keys

QUERIES = queries_beside(__file__)


async def note_change(work: Work, owner: str) -> None:
    """Call it when all that follows from a job has been derived."""
    await work.write(partial(_note, work.source_id, owner))


async def _note(source_id: str, owner: str, transaction: Transaction) -> None:
    if not await lock_memory(transaction, owner):
        raise Superseded("The user's memory is being erased.")
    await transaction.rows(QUERIES["note_change"], source_id=source_id, owner=owner, owner_id=keys.owner_id(owner))


async def wake(transaction: Transaction, owner: str) -> None:
    await transaction.rows(QUERIES["wake"], owner_id=keys.owner_id(owner))
