"""One completion: store the new turn, recall for it, pass the request on, and store the reply."""

from collections.abc import Callable
from contextlib import aclosing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import structlog

from citeloom_common.errors import StoreDown
from citeloom_common.llm.models import CallContext, Models
from citeloom_common.llm.relaying import Json, NotRelayed
from citeloom_common.llm.replies import ReasoningFilter
from citeloom_common.process.tasks import run_to_completion
from citeloom_domain.fields import NOBODY
from citeloom_domain.memory.episodes import MAX_TEXT_LENGTH
from citeloom_domain.memory.markers import SecretKind, masked_kinds
from citeloom_domain.memory.transcripts import quotes_chat_roles
from citeloom_query_api.answering.chat.model import ChatMessage, Kept, StoredReply
from citeloom_query_api.answering.chat.retrieved_context import query_of
from citeloom_query_api.answering.chat.turns import TurnRepository
from citeloom_query_api.base.redaction import redact, redact_text
from citeloom_query_api.http.completions.model import CompletionRequest, Message
from citeloom_query_api.http.completions.turns import UserMessage, newest_turn, place_messages
from citeloom_query_api.memory.episodes import note_cut
from citeloom_query_api.memory.unit_of_work import UnitOfWork
from citeloom_query_api.retrieval.recall import recall
from citeloom_query_api.retrieval.scope import RetrievalScope

STAGE = "completions"
PREFACE = Path(__file__).with_name("preface.txt").read_text(encoding="utf-8").strip()
Unstored = Literal["no_user", "read_only", "transcript"]

log = structlog.get_logger()


@dataclass
class Completion:
    unit: UnitOfWork
    models: Models
    request: CompletionRequest
    # NOBODY where the request names no user. It then has the library alone.
    user_id: str
    may_store: bool
    # Why the new turn, or a part of it, is not stored.
    unstored: Unstored | None = field(default=None, init=False)
    # What is masked in the new turn.
    redacted: list[SecretKind] = field(default_factory=list, init=False)
    _reply: ReasoningFilter = field(default_factory=ReasoningFilter)
    _finish_reason: str | None = None
    _calls_tools: bool = False

    async def run(self, tell: Callable[[Json], None]) -> None:
        """`tell` is given the completion, or each of its chunks. Raises what the model raises."""
        session_id, asked = await place_messages(self.unit, self.user_id, self.request)
        turn = [await self._redacted(each) for each in newest_turn(asked)]
        self.redacted = masked_kinds(*(text for each in turn for text in (each.message.text, each.message.name)))
        repositories = self._repositories(asked, turn, session_id)
        for each in turn:
            await repositories[each.id].save_message(_said(each))
            await note_cut(self.unit.workspace.graph, repositories[each.id].node_ids[0], each.message.text)
        shown = {node_id for repository in repositories.values() for node_id in repository.node_ids}
        memory = await self._recall(turn, shown)
        try:
            await self._relay_within_window(turn, memory, tell)
        finally:
            if turn:
                await run_to_completion(self._save_reply(repositories[turn[-1].id]))

    def _repositories(
        self, asked: list[UserMessage], turn: list[UserMessage], session_id: str
    ) -> dict[str, TurnRepository]:
        """A quoted transcript holds words that are not the user's, so neither its message nor the reply is kept."""
        quoting = {each.id for each in turn if quotes_chat_roles(each.message.text[:MAX_TEXT_LENGTH])}
        kept: Kept = "nowhere"
        if self.user_id == NOBODY:
            self.unstored = "no_user"
        elif not self.may_store:
            self.unstored = "read_only"
        else:
            kept, self.unstored = "memory", "transcript" if quoting else None
        return {
            each.id: TurnRepository(
                self.unit, self.user_id, session_id, each.id, "nowhere" if each.id in quoting else kept
            )
            for each in asked
        }

    async def _redacted(self, sent: UserMessage) -> UserMessage:
        """A copy to store and to recall by. The request goes to the caller's model as the caller wrote it."""
        message = Message(role="user", content=sent.message.text, name=sent.message.name)
        return sent._replace(message=await redact(message, self.unit.context.settings))

    async def _recall(self, turn: list[UserMessage], shown: set[str]) -> str:
        context, options = self.unit.context, self.request.citeloom
        budget = context.settings.chat_memory_tokens if options.token_budget is None else options.token_budget
        if not (turn and budget):
            return ""
        query = query_of(" ".join(each.message.text for each in turn))
        user_id = None if self.user_id == NOBODY else self.user_id
        scope = RetrievalScope(self.unit.workspace, user_id, options.documents, left_out=frozenset(shown))
        recalled = await recall(context, scope, query, budget)
        return await redact_text(recalled.context, context.settings)

    async def _relay_within_window(self, turn: list[UserMessage], memory: str, tell: Callable[[Json], None]) -> None:
        """A request that fitted the model's window must not fail for what was added to it."""
        if memory:
            try:
                await self._relay(_with_memory(self.request.passed_on(), turn[0].position, memory), tell, must_fit=True)
                return
            except NotRelayed as error:
                if error.code != "context_too_long" or self._reply.answer:
                    raise
                log.warning("completion.memory_left_out", cause=error.message)
        await self._relay(self.request.passed_on(), tell)

    async def _relay(self, body: Json, tell: Callable[[Json], None], *, must_fit: bool = False) -> None:
        call_context = CallContext(self.unit.workspace, STAGE, urgent=True)
        async with aclosing(self.models.relay(body, call_context, must_fit=must_fit)) as answers:
            async for answer, piece in answers:
                self._reply.feed(piece.text)
                self._finish_reason = self._finish_reason or piece.finish_reason
                self._calls_tools = self._calls_tools or bool(piece.calls)
                tell(answer)

    async def _save_reply(self, repository: TurnRepository) -> None:
        """What the model says before it calls a tool gives way to what it says afterwards."""
        self._reply.finish(is_whole=self._finish_reason not in (None, "length"))
        ending = self._finish_reason or "interrupted"
        wording = StoredReply(
            reply=self._reply.answer, citations=[], model=self.models.main_model, finish_reason=ending
        )
        # The caller has the reply, and should not lose it for an outage.
        with suppress(StoreDown):
            await repository.save_reply(wording, (), is_partial=self._calls_tools or self._finish_reason is None)


def _said(sent: UserMessage) -> ChatMessage:
    speaker = (sent.message.name or "").strip() or None
    return ChatMessage(role="user", text=sent.message.text[:MAX_TEXT_LENGTH], speaker=speaker)


def _with_memory(body: Json, position: int, memory: str) -> Json:
    """What is recalled is other people's text, so it goes in the user's message and never in the system's."""
    message, notes = body["messages"][position], f"{PREFACE}\n{memory}\n\n"
    content: Any = message["content"]
    message["content"] = notes + content if isinstance(content, str) else [{"type": "text", "text": notes}, *content]
    return body
