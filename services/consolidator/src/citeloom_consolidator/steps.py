"""All the consolidator's steps, in the order in which they run. Each must be safe to run again after a crash."""

from collections.abc import Awaitable, Callable, Mapping, Sequence

from citeloom_common.consolidation.cycles import CycleKind
from citeloom_consolidator.communities import keeping as communities
from citeloom_consolidator.conversations import sessions
from citeloom_consolidator.intents import tracking
from citeloom_consolidator.patterns import keeping as patterns
from citeloom_consolidator.run import Run
from citeloom_consolidator.strength import associations, facts, fading, retention, sameness

Step = Callable[[Run], Awaitable[None]]

# Each is given the nodes of some episodes or documents that are new or have changed, the oldest first.
INTAKE: Sequence[Callable[[Run, list[str]], Awaitable[None]]] = (
    sessions.note_turns,
    tracking.track_intents,
    associations.associate,
    facts.weigh_asserted,
    communities.place_sources,
)
# After all intake, at every visit: after an erasure or an edit too.
UPKEEP: Sequence[Step] = (
    sessions.follow_conversations,
    tracking.mend_intents,
    facts.weigh_after_erasure,
    patterns.mend,
    communities.keep_communities,
)
# Each gives the sessions that have gone idle.
IDLE_SESSIONS: Sequence[Callable[[Run], Awaitable[list[str]]]] = (sessions.idle_sessions,)
CYCLES: Mapping[CycleKind, Sequence[Step]] = {
    "session": (sessions.end_session,),
    "daily": (
        tracking.decay_intents,
        retention.erase_expired,
        associations.renew_pinned,
        sameness.join_names,
        fading.decay,
        patterns.keep_patterns,
    ),
    "weekly": (patterns.keep_traits, associations.renew_pinned, fading.archive, communities.repair_communities),
}
