"""What a query points back to, as "let's try that again" and "where is she from?" do."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from citeloom_common.graph.store import Graph
from citeloom_common.settings import Settings
from citeloom_domain.memory.goal_cues import points_back, read_cues
from citeloom_query_api.memory.consolidation.working_memory import FocusedGoal, meant_goal, read_focus
from citeloom_query_api.retrieval.candidates import Candidate, GraphMatch
from citeloom_query_api.retrieval.query.cues import keywords_of

NAMES_IN_FOCUS = 2
# A query with more keywords says for itself what it is about.
MOST_KEYWORDS = 3
TURNS_OF_GOAL = 4


class Referent(NamedTuple):
    # Searched for beside the query.
    wordings: tuple[str, ...] = ()
    goal: FocusedGoal | None = None

    def graph_matches(self) -> Iterator[GraphMatch]:
        for node_id in self.goal.source_ids[-TURNS_OF_GOAL:] if self.goal else ():
            yield GraphMatch(node_id, "on_intent", 1.0)

    def candidates(self) -> Iterator[Candidate]:
        if goal := self.goal:
            text, first = f"{goal.text} ({goal.status})", goal.episode_ids[:1]
            yield Candidate("intent", goal.id, goal.id, text, goal.source_ids, first, values={"intent": 1.0})


async def find_referent(graph: Graph, user: str, query: str, now: datetime, settings: Settings) -> Referent:
    is_terse = len(keywords_of(query)) <= MOST_KEYWORDS
    if not (points_back(query) and (is_terse or read_cues(query).cues)):
        return Referent()
    focus = await read_focus(graph, user, now, settings)
    if goal := meant_goal(query, focus):
        return Referent((goal.text,), goal)
    if focus.entity_names and is_terse:
        return Referent((f"{', '.join(focus.entity_names[:NAMES_IN_FOCUS])}: {query}",))
    return Referent()
