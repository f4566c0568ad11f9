"""All the consolidator's steps, in the order in which they run. Each must be safe to run again after a crash."""

from collections.abc import Awaitable, Callable, Mapping, Sequence

from citeloom_common.records.schedule import CycleKind
from citeloom_consolidator import goals
from citeloom_consolidator.communities import steps as communities
from citeloom_consolidator.context import PassContext
from citeloom_consolidator.conversations import sessions
from citeloom_consolidator.patterns import steps as patterns
from citeloom_consolidator.strength import archive, associations, facts, retention

Step = Callable[[PassContext], Awaitable[None]]

# Each step gets the ids of a batch of new or changed episodes or documents, the oldest first.
INTAKE: Sequence[Callable[[PassContext, list[str]], Awaitable[None]]] = (
    sessions.note_turns,
    goals.track_goals,
    associations.associate,
    facts.weigh_asserted,
    communities.place_sources,
)
# These run after the intake in every pass, including one that follows only an erasure or an edit.
UPKEEP: Sequence[Step] = (
    sessions.update_conversations,
    goals.repair_goals,
    facts.weigh_after_erasure,
    patterns.repair_after_erasure,
    communities.update_communities,
)
# Each gives the sessions that have gone idle.
IDLE_SESSIONS: Sequence[Callable[[PassContext], Awaitable[list[str]]]] = (sessions.idle_sessions,)
CYCLES: Mapping[CycleKind, Sequence[Step]] = {
    "session": (sessions.end_session,),
    "daily": (
        goals.decay_goals,
        retention.erase_expired,
        associations.renew_pinned,
        associations.link_synonyms,
        archive.decay,
        patterns.update_patterns,
    ),
    "weekly": (patterns.update_traits, associations.renew_pinned, archive.archive, communities.repair_communities),
}
