"""The consolidator's steps for intents."""

from functools import partial
from itertools import chain

from citeloom_common.consolidation.conversations import position_after
from citeloom_common.consolidation.intent_cues import MOST_CHARACTERS
from citeloom_common.consolidation.intents import NEARBY_INTENTS, UserGoals, decay_horizon
from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Transaction
from citeloom_common.memory.withholding import blanked
from citeloom_consolidator.intents.following import Message, follow
from citeloom_consolidator.run import Run
from citeloom_domain.batches import batches
from citeloom_domain.memory import keys

QUERIES = queries_beside(__file__)
LATER_EPISODES = 100


async def track_intents(run: Run, node_ids: list[str]) -> None:
    """All under the lock, so that no change by hand and no erasure comes between reading and writing."""

    async def track(transaction: Transaction) -> None:
        limits = {"later": LATER_EPISODES, "characters": MOST_CHARACTERS}
        found = await transaction.one(QUERIES["read_messages"], user=run.owner, ids=node_ids, **limits)
        if messages := [_message(*each) for each in found["messages"]]:
            first = min(each.position for each in messages)
            intents = await UserGoals.near(transaction, run.owner, first, set(chain(*found["intent_ids"])))
            follow(intents.by_id, messages, run.settings)
            await intents.save(run.settings, run.now)

    if not run.is_library:
        await run.write(track)


def _message(
    node_id: str, position: str, speaker: str | None, text: str, source_ids: list[str] | None, outdated: list[list[int]]
) -> Message:
    """A sentence that the user has corrected states no intent."""
    return Message(node_id, position, speaker, blanked(text, outdated), source_ids)


async def mend_intents(run: Run) -> None:
    """One that has lost a turn stands as its other turns leave it."""
    if run.is_library:
        return
    for row in await run.read(QUERIES["read_stale"], owner_id=keys.owner_id(run.owner)):
        for ids in batches(row["ids"], NEARBY_INTENTS):
            await run.write(partial(_mend, run, list(ids)))


async def _mend(run: Run, ids: list[str], transaction: Transaction) -> None:
    intents = await UserGoals.near(transaction, run.owner, position_after(run.now), ids)
    await intents.save(run.settings, run.now)
    await transaction.rows(QUERIES["drop_stale"], owner_id=keys.owner_id(run.owner), count=len(ids))


async def decay_intents(run: Run) -> None:
    if not run.is_library:
        (row,) = await run.write_query(QUERIES["decay"], horizon=decay_horizon(run.settings, run.now))
        run.counts["intents_decayed"] += row["decayed"]
