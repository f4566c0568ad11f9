"""Reading and saving a user's goals, which are stored with the label `Intent`."""

import json
from collections.abc import Iterable, Sequence
from datetime import datetime

from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Row, Transaction
from citeloom_common.settings import Settings
from citeloom_domain.memory.episodes import position_after
from citeloom_domain.memory.goals import Standing, UserGoal, make_room

QUERIES = queries_beside(__file__)
NEARBY_INTENTS = 50


class UserGoals:
    """Some of one user's, as read and then saved under their lock."""

    def __init__(self, transaction: Transaction, user: str, rows: Sequence[Row]) -> None:
        self._transaction, self._user = transaction, user
        self._stored = {row["id"]: (UserGoal.of(row), row["status"], row["position"]) for row in rows}
        self.by_id = {row["id"]: UserGoal.of(row) for row in rows}

    @classmethod
    async def near(cls, transaction: Transaction, user: str, position: str, ids: Iterable[str] = ()) -> "UserGoals":
        """Those last touched around a position, and those with these ids."""
        wanted = {"user": user, "position": position, "ids": sorted(ids), "limit": NEARBY_INTENTS}
        return cls(transaction, user, (await transaction.one(QUERIES["read_intents"], **wanted))["intents"])

    def last_position(self, now: datetime) -> str:
        """Now, unless a step of theirs is later."""
        return max([position_after(now), *(position for each in self.by_id.values() for position in each.steps)])

    async def save(self, settings: Settings, now: datetime) -> None:
        """Those that have changed. One that no turn states any more is deleted."""
        make_room(self.by_id.values(), settings, self.last_position(now))
        rows, gone = [], []
        for intent in self.by_id.values():
            if (standing := intent.standing(settings, now)) is None:
                gone.append(intent.id)
            elif self._stored.get(intent.id) != (intent, standing.status, standing.position):
                rows.append(_row(intent, standing))
        if rows or gone:
            await self._transaction.rows(QUERIES["save_intents"], user=self._user, rows=rows, gone_ids=gone)


def _row(intent: UserGoal, standing: Standing) -> Row:
    given = {position: step.move for position, step in intent.steps.items() if not step.source_id}
    properties = {"text": intent.text, "speaker": intent.speaker, "given_json": json.dumps(given)}
    return {
        "id": intent.id,
        "source_id": intent.source_id,
        "properties": properties | {"status": standing.status, "position": standing.position},
        "steps": [step._asdict() for step in intent.steps.values() if step.source_id],
    }
