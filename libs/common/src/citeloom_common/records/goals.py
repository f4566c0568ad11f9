"""Reading and saving a user's goals, which are stored with the label `Intent`."""

import json
from collections.abc import Iterable, Sequence
from datetime import datetime

from citeloom_common.graph.store import Row, Transaction, queries_beside
from citeloom_common.settings import Settings
from citeloom_domain.memory.episodes import position_after
from citeloom_domain.memory.goals import Standing, UserGoal, suspend_excess

QUERIES = queries_beside(__file__)
NEARBY_GOALS = 50


class UserGoals:
    """Some of one user's goals, read and then saved under that user's lock."""

    def __init__(self, transaction: Transaction, user: str, rows: Sequence[Row]) -> None:
        self._transaction, self._user = transaction, user
        self._stored = {row["id"]: (UserGoal.of(row), row["status"], row["position"]) for row in rows}
        self.by_id = {row["id"]: UserGoal.of(row) for row in rows}

    @classmethod
    async def near(cls, transaction: Transaction, user: str, position: str, ids: Iterable[str] = ()) -> "UserGoals":
        """The goals that were last touched around a position, and those with these ids."""
        wanted = {"user": user, "position": position, "ids": sorted(ids), "limit": NEARBY_GOALS}
        return cls(transaction, user, (await transaction.one(QUERIES["read_goals"], **wanted))["goals"])

    def last_position(self, now: datetime) -> str:
        """The position of now, or of the latest step if that is later."""
        return max([position_after(now), *(position for each in self.by_id.values() for position in each.steps)])

    async def save(self, settings: Settings, now: datetime) -> None:
        """Saves the goals that have changed, and deletes those that no turn states any more."""
        suspend_excess(self.by_id.values(), settings, self.last_position(now))
        rows, gone = [], []
        for goal in self.by_id.values():
            if (standing := goal.standing(settings, now)) is None:
                gone.append(goal.id)
            elif self._stored.get(goal.id) != (goal, standing.status, standing.position):
                rows.append(_row(goal, standing))
        if rows or gone:
            await self._transaction.rows(QUERIES["save_goals"], user=self._user, rows=rows, gone_ids=gone)


def _row(goal: UserGoal, standing: Standing) -> Row:
    given = {position: step.move for position, step in goal.steps.items() if not step.source_id}
    properties = {"text": goal.text, "speaker": goal.speaker, "given_json": json.dumps(given)}
    return {
        "id": goal.id,
        "source_id": goal.source_id,
        "properties": properties | {"status": standing.status, "position": standing.position},
        "steps": [step._asdict() for step in goal.steps.values() if step.source_id],
    }
