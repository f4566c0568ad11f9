"""Storing a turn: the message before the model is called, and the reply after it. Neither is ever stored twice."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import UTC, datetime

from citeloom_common.graph.copies import keep_copy
from citeloom_common.graph.store import Row, Transaction, queries_beside
from citeloom_common.records.episodes import lock_memory
from citeloom_domain.memory import keys
from citeloom_domain.memory.episodes import MAX_TEXT_LENGTH, NewEpisode
from citeloom_domain.memory.markers import without_recalled
from citeloom_query_api.answering.chat import buffer
from citeloom_query_api.answering.chat.citations import without_marks
from citeloom_query_api.answering.chat.model import ChatMessage, Kept, StoredReply
from citeloom_query_api.answering.chat.resends import find_original
from citeloom_query_api.base.jobs import ERASURE_WAIT_SECONDS
from citeloom_query_api.base.problems import Problem
from citeloom_query_api.base.redaction import is_same_text, redact_text
from citeloom_query_api.memory import intake
from citeloom_query_api.memory.episodes import note_cut
from citeloom_query_api.memory.requests import EpisodeChange
from citeloom_query_api.memory.unit_of_work import Change, UnitOfWork
from citeloom_query_api.memory.users import erasure_job_id

QUERIES = queries_beside(__file__)
# The buffer also keeps the current message and reply, so that a retry finds them however short it is.
OWN_TURNS = 2
# Recalled words are never stored.
UNSTORED = {"citations": {"__all__": {"quote", "title"}}}


@dataclass
class TurnRepository:
    """Stores one message and its reply."""

    unit: UnitOfWork
    user_id: str
    session_id: str
    message_id: str
    kept: Kept
    # The caller gave no id, so the message may be stored under another.
    is_id_made_up: bool = False
    # A digest of its attachments and history, which a resend must have too.
    context_key: str | None = None
    # Known once the message is stored: where it stands, and any whole reply that it has had.
    position: str = field(default=buffer.AFTER_ALL, init=False)
    earlier_reply: StoredReply | None = field(default=None, init=False)

    @property
    def reply_id(self) -> str:
        return f"{self.message_id}:reply"

    @property
    def node_ids(self) -> tuple[str, str]:
        """Those of the message and of the reply."""
        node_id = keys.episode_node_id if self.kept == "memory" else buffer.turn_node_id
        return node_id(self._user, self.message_id), node_id(self._user, self.reply_id)

    @property
    def _user(self) -> str:
        return keys.user_key(self.user_id)

    async def save_message(self, message: ChatMessage) -> None:
        given = self.session_id, self.message_id

        async def save(change: Change) -> None:
            await change.open(self.user_id)
            if self.is_id_made_up:
                await self._take_ids_of_original(change.transaction, given, message)
            stored, reply = await self._find(change.transaction)
            await self._refuse_conflict(message, stored, reply)
            self.position = stored["position"] if stored else await self._add(change, self.message_id, message)
            if self.context_key and not stored:
                await change.transaction.rows(
                    QUERIES["note_context"], id=self.node_ids[0], context_key=self.context_key
                )
            self.earlier_reply = _stored_reply_of(reply) if reply and not reply["is_partial"] else None

        if self.kept != "nowhere":
            await self.unit.wait([erasure_job_id(self.user_id)], ERASURE_WAIT_SECONDS)
            await self.unit.run(save)

    async def save_reply(self, wording: StoredReply, shown_ids: Collection[str], *, is_partial: bool) -> bool:
        """It takes the place of a partial one. False if it is not stored, as when its message has been erased."""
        settings = self.unit.context.settings
        wording = wording.model_copy(update={"reply": await redact_text(wording.reply, settings)})
        text = without_recalled(without_marks(wording.reply, {each.n for each in wording.citations})).strip()
        if self.kept == "nowhere" or not text:
            return False
        said = ChatMessage(role="assistant", text=text[:MAX_TEXT_LENGTH])
        message_node, reply_node = self.node_ids
        cited = {keys.episode_node_id(self._user, one) for each in wording.citations for one in each.episode_ids}
        stored = wording.model_copy(update={"reply": without_recalled(wording.reply).strip()})

        async def save(change: Change) -> bool:
            transaction, needed = change.transaction, {message_node, *cited}
            if not await lock_memory(transaction, self._user):
                return False
            found = await _find(transaction, [*needed, reply_node])
            earlier = found.get(reply_node)
            if needed - found.keys() or (earlier and not earlier["is_partial"]):
                return False
            if earlier and self.kept == "memory":
                await intake.change_episode(
                    change, self.user_id, self.reply_id, EpisodeChange(text=said.text), settings
                )
            else:
                await self._add(change, self.reply_id, said)
            await note_cut(transaction, reply_node, text)
            await transaction.rows(
                QUERIES["describe_reply"],
                id=reply_node,
                wording=stored.model_dump_json(exclude=UNSTORED),
                is_partial=is_partial,
                echoed_ids=sorted(needed) if self.kept == "memory" else [],
            )
            return self.kept == "memory" or await keep_copy(transaction, reply_node, {*needed, *shown_ids})

        return (await self.unit.run(save))[0]

    async def _take_ids_of_original(
        self, transaction: Transaction, given: tuple[str, str], message: ChatMessage
    ) -> None:
        # A transaction may run twice.
        self.session_id, self.message_id = given
        if not any(await self._find(transaction)):
            original = await find_original(transaction, self._user, *given, message, self.kept, self.context_key)
            self.session_id, self.message_id = original or given

    async def _add(self, change: Change, turn_id: str, said: ChatMessage) -> str:
        """Returns its position."""
        now = datetime.now(UTC)
        position = intake.position_of(now, change.generation, 0)
        if self.kept == "memory":
            whose = {"id": turn_id, "user_id": self.user_id, "session_id": self.session_id, "occurred_at": now}
            await intake.add_episodes(change, [NewEpisode.model_validate(said.model_dump() | whose)])
            return position
        properties = said.model_dump() | {
            "episode_id": turn_id,
            "user_key": self._user,
            "session_id": self.session_id,
            "occurred_at": now,
            "position": position,
        }
        node_id = buffer.turn_node_id(self._user, turn_id)
        await change.transaction.rows(QUERIES["put_buffered_turn"], id=node_id, properties=properties)
        keep = self.unit.context.settings.chat_buffer_turns + OWN_TURNS
        await buffer.trim(change.transaction, self._user, self.session_id, keep)
        return position

    async def _find(self, transaction: Transaction) -> tuple[Row | None, Row | None]:
        found = await _find(transaction, list(self.node_ids))
        return found.get(self.node_ids[0]), found.get(self.node_ids[1])

    async def _refuse_conflict(self, message: ChatMessage, stored: Row | None, reply: Row | None) -> None:
        is_other = stored and not (
            stored["session_id"] == self.session_id and await is_same_text(stored["text"], message.text)
        )
        if is_other or (reply and (stored is None or reply["role"] != "assistant")):
            detail = f"The user has another message under the id “{self.message_id}”. Nothing was added."
            raise Problem(409, "episode_exists", detail)


async def _find(transaction: Transaction, node_ids: list[str]) -> dict[str, Row]:
    return {row["turn"]["id"]: row["turn"] for row in await transaction.rows(QUERIES["find_turns"], ids=node_ids)}


def _stored_reply_of(reply: Row) -> StoredReply:
    if reply["wording"]:
        return StoredReply.model_validate_json(reply["wording"])
    # The episode has been edited.
    return StoredReply(reply=reply["text"], citations=[], model=None, finish_reason="stop")
