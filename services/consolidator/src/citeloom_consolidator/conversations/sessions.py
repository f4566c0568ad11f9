"""The consolidator's steps for conversations. Intake only notes what is new, so no batch's boundary can matter."""

from datetime import UTC

from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Row, Transaction
from citeloom_common.records.schedule import idle_time
from citeloom_consolidator.context import PassContext
from citeloom_consolidator.conversations.syntheses import PHRASES_IN_TITLE, Conversation, synthesise
from citeloom_consolidator.summaries.extractive import distinctive_terms, names_of_speakers
from citeloom_consolidator.summaries.summariser import SummaryRequest, sentences_of, summarise
from citeloom_domain.ids import digest
from citeloom_domain.memory.episodes import is_turn, position_after, time_of
from citeloom_domain.memory.keys import conversation_id

QUERIES = queries_beside(__file__)
# Some will be the speakers' names, or only praise.
PHRASES_READ = 12
SENTENCES_PER_SESSION = 6
ENDS_KEPT = 100


async def note_turns(run: PassContext, node_ids: list[str]) -> None:
    if run.is_library:
        return
    (found,) = await run.read(QUERIES["read_new"], ids=node_ids)
    turns = [each for each in found["episodes"] if is_turn(each)]
    if rows := [each | {"conversation_id": conversation_id(run.owner, each["session_id"])} for each in turns]:
        await run.write_query(QUERIES["add_turns"], rows=rows, blank=_blank(run))


def _blank(run: PassContext) -> Row:
    counts = {"turns": 0, "version": 0, "generation": -1, "ended_generation": -1}
    places = {"position": "", "resume_at": "", "ends": []}
    return {"user_key": run.owner, "is_open": False, "has_lost_turns": False, **counts, **places}


async def update_conversations(run: PassContext) -> None:
    """An open session that has gone idle is left to its cycle. The conversation outside sessions has none."""
    for conversation in await _due(run):
        is_idle = conversation.is_open and _is_idle(run, conversation)
        if conversation.turns == 0 or not conversation.is_open or (is_idle and conversation.session_id is None):
            await _close(run, conversation, {})
        elif conversation.changed_from is not None and not is_idle:
            await _settle(run, conversation, {"resume_at": await synthesise(run, conversation, is_over=False)})


async def idle_sessions(run: PassContext) -> list[str]:
    """The oldest first."""
    still_open = [each for each in await _due(run) if each.is_open and each.turns]
    idle = {each.id: each.session_id for each in still_open if each.session_id is not None and _is_idle(run, each)}
    waiting = (each for each in still_open if each.id not in idle)
    run.alarms.extend(time_of(each.position) + idle_time(run.settings) for each in waiting)
    return list(idle.values())


async def end_session(run: PassContext) -> None:
    """One that has ended already is left as it is."""
    if run.is_library or run.session_id is None:
        return
    session = {"id": conversation_id(run.owner, run.session_id), "session_id": run.session_id, "blank": _blank(run)}
    idle_before = position_after(run.now - idle_time(run.settings))
    for row in await run.write_query(QUERIES["begin_end"], idle_before=idle_before, most_ends=ENDS_KEPT, **session):
        await _close(run, Conversation(**row["conversation"]), {"ended_at": run.now.astimezone(UTC)})
        run.counts["sessions_ended"] += 1


async def _due(run: PassContext) -> list[Conversation]:
    rows = [] if run.is_library else await run.read(QUERIES["read_due"])
    return [Conversation(**each) for row in rows for each in row["conversations"]]


def _is_idle(run: PassContext, conversation: Conversation) -> bool:
    return conversation.position < position_after(run.now - idle_time(run.settings))


async def _close(run: PassContext, conversation: Conversation, properties: Row) -> None:
    resume_at = await synthesise(run, conversation, is_over=True)
    if conversation.session_id is not None:
        await _summarise_session(run, conversation)
    await _settle(run, conversation, properties | {"resume_at": resume_at, "is_open": False})


async def _summarise_session(run: PassContext, conversation: Conversation) -> None:
    async def link(transaction: Transaction, node_id: str) -> None:
        await transaction.rows(QUERIES["link_summary"], id=conversation.id, summary_id=node_id)

    (found,) = await run.read(QUERIES["read_substance"], id=conversation.id, phrases=PHRASES_READ)
    groups = [await sentences_of(run, found["ids"])]
    speakers = names_of_speakers(groups)
    phrases = sorted(found["phrases"], key=lambda each: not distinctive_terms(each[0], speakers))[:PHRASES_IN_TITLE]
    brief = SummaryRequest(
        name=f"session-{digest(conversation.session_id)}",
        kind="session",
        title=", ".join(phrase for phrase, _ in phrases),
        groups=groups,
        size=conversation.turns,
        most_sentences=SENTENCES_PER_SESSION,
        title_source_ids=[source_id for _, source_id in phrases],
    )
    await summarise(run, brief, link)


async def _settle(run: PassContext, conversation: Conversation, properties: Row) -> None:
    await run.write_query(QUERIES["settle"], id=conversation.id, version=conversation.version, properties=properties)
