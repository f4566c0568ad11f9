"""The steps for conversations. Intake only records new turns, so the result does not depend on batch boundaries."""

from datetime import UTC

from citeloom_common.graph.store import Row, queries_beside
from citeloom_common.records.schedule import idle_time
from citeloom_consolidator.context import PassContext
from citeloom_consolidator.conversations.syntheses import PHRASES_IN_TITLE, Conversation, synthesise
from citeloom_consolidator.summaries.extractive import distinctive_terms, names_of_speakers
from citeloom_consolidator.summaries.summariser import SummaryRequest, sentences_of, summarise
from citeloom_domain.ids import digest
from citeloom_domain.memory.episodes import is_turn, position_after, time_of
from citeloom_domain.memory.keys import conversation_id

QUERIES = queries_beside(__file__)
# More than a title needs, since some phrases will be speakers' names or mere praise.
PHRASES_READ = 12
SENTENCES_PER_SESSION = 6
ENDS_KEPT = 100


async def note_turns(context: PassContext, node_ids: list[str]) -> None:
    if context.is_library:
        return
    turns = [each for each in await context.read_value(QUERIES["read_new"], ids=node_ids) if is_turn(each)]
    if rows := [each | {"conversation_id": conversation_id(context.owner, each["session_id"])} for each in turns]:
        await context.write_query(QUERIES["add_turns"], rows=rows, blank=_blank(context))


def _blank(context: PassContext) -> Row:
    counts = {"turns": 0, "version": 0, "generation": -1, "ended_generation": -1}
    places = {"position": "", "resume_at": "", "ends": []}
    return {"user_key": context.owner, "is_open": False, "has_lost_turns": False, **counts, **places}


async def update_conversations(context: PassContext) -> None:
    """An idle session is left to the session cycle. Turns outside any session have none, and are closed here."""
    for conversation in await _due(context):
        is_idle = conversation.is_open and _is_idle(context, conversation)
        if conversation.turns == 0 or not conversation.is_open or (is_idle and conversation.session_id is None):
            await _close(context, conversation, {})
        elif conversation.changed_from is not None and not is_idle:
            await _settle(context, conversation, {"resume_at": await synthesise(context, conversation, is_over=False)})


async def idle_sessions(context: PassContext) -> list[str]:
    """The oldest first."""
    still_open = [each for each in await _due(context) if each.is_open and each.turns]
    idle = {each.id: each.session_id for each in still_open if each.session_id is not None and _is_idle(context, each)}
    waiting = (each for each in still_open if each.id not in idle)
    context.wake_times.extend(time_of(each.position) + idle_time(context.settings) for each in waiting)
    return list(idle.values())


async def end_session(context: PassContext) -> None:
    """Does nothing to a session that has already ended."""
    if context.is_library or context.session_id is None:
        return
    session = {"id": conversation_id(context.owner, context.session_id), "session_id": context.session_id}
    limits = {"idle_before": position_after(context.now - idle_time(context.settings)), "most_ends": ENDS_KEPT}
    for row in await context.write_query(QUERIES["begin_end"], blank=_blank(context), **session, **limits):
        await _close(context, Conversation(**row["conversation"]), {"ended_at": context.now.astimezone(UTC)})
        context.counts["sessions_ended"] += 1


async def _due(context: PassContext) -> list[Conversation]:
    rows = [] if context.is_library else await context.read_value(QUERIES["read_due"])
    return [Conversation(**row) for row in rows]


def _is_idle(context: PassContext, conversation: Conversation) -> bool:
    return conversation.position < position_after(context.now - idle_time(context.settings))


async def _close(context: PassContext, conversation: Conversation, properties: Row) -> None:
    resume_at = await synthesise(context, conversation, is_over=True)
    if conversation.session_id is not None:
        await _summarise_session(context, conversation)
    await _settle(context, conversation, properties | {"resume_at": resume_at, "is_open": False})


async def _summarise_session(context: PassContext, conversation: Conversation) -> None:
    (found,) = await context.read(QUERIES["read_topical_turns"], id=conversation.id, phrases=PHRASES_READ)
    groups = [await sentences_of(context, found["ids"])]
    speakers = names_of_speakers(groups)
    phrases = sorted(found["phrases"], key=lambda each: not distinctive_terms(each[0], speakers))[:PHRASES_IN_TITLE]
    request = SummaryRequest(
        name=f"session-{digest(conversation.session_id)}",
        kind="session",
        title=", ".join(phrase for phrase, _ in phrases),
        groups=groups,
        size=conversation.turns,
        most_sentences=SENTENCES_PER_SESSION,
        title_source_ids=[source_id for _, source_id in phrases],
    )
    await summarise(context, request, QUERIES["link_summary"], id=conversation.id)


async def _settle(context: PassContext, conversation: Conversation, properties: Row) -> None:
    await context.write_query(
        QUERIES["settle"], id=conversation.id, version=conversation.version, properties=properties
    )
