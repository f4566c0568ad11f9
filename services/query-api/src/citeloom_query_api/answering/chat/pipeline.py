"""One turn of a chat, from the request to the stored reply."""

import uuid
from collections.abc import Callable
from contextlib import aclosing
from dataclasses import dataclass, field
from pathlib import Path

from citeloom_common.errors import BadReply, StoreDown
from citeloom_common.jobs.job import Cause
from citeloom_common.llm.models import CallContext, Models
from citeloom_common.llm.streaming import Delta, StreamEnd
from citeloom_common.process.tasks import run_to_completion
from citeloom_domain.ids import digest
from citeloom_query_api.answering.chat import attachments
from citeloom_query_api.answering.chat.buffer import last_turns
from citeloom_query_api.answering.chat.citations import citation_of, citations_in, marks_in
from citeloom_query_api.answering.chat.model import (
    STAGE,
    ChatMessage,
    ChatReply,
    ChatRequest,
    Kept,
    Progress,
    RetrievedContext,
    StoredReply,
    Turn,
)
from citeloom_query_api.answering.chat.resends import context_key_of, session_begun_by
from citeloom_query_api.answering.chat.retrieved_context import retrieve_context
from citeloom_query_api.answering.chat.turns import TurnRepository
from citeloom_query_api.answering.chat.window import Window, share, size_of
from citeloom_query_api.base.problems import Problem
from citeloom_query_api.base.redaction import redact, redaction_warnings
from citeloom_query_api.library.documents.records import Document
from citeloom_query_api.library.documents.uploads import Upload
from citeloom_query_api.memory.unit_of_work import UnitOfWork

MEMORY_RULES = Path(__file__).with_name("system.txt").read_text(encoding="utf-8").strip()
# Each refusal halves what memory and the earlier turns had taken. The last attempt has neither.
WINDOW_ATTEMPTS = 4
NO_MODEL = Cause(
    code="no_model",
    message="No language model is set, so there is no reply. To add one, set CITELOOM_LLM_URL and CITELOOM_LLM_MODEL "
    "to any OpenAI-compatible server, such as Ollama at http://127.0.0.1:11434/v1, and start Citeloom again.",
)
SHRUNK = Cause(
    code="window_shrunk",
    message="The model refused the prompt as too long, so it was shown less. Lower CITELOOM_CHAT_WINDOW to its window.",
)
Tell = Callable[[Progress], None]


@dataclass
class Chat:
    request: ChatRequest
    repository: TurnRepository
    window: Window
    uploads: list[Upload]
    documents: list[Document] = field(default_factory=list)
    warnings: list[Cause] = field(default_factory=list)
    retrieved: RetrievedContext = field(default_factory=RetrievedContext)
    # What the model has been shown of the buffer, and has written.
    turns: list[ChatMessage] = field(default_factory=list)
    text: str = ""

    async def store_attachments(self) -> None:
        self.documents = await attachments.ingest(self.repository.unit, self.uploads)

    async def answer(self, tell: Tell = lambda _: None) -> ChatReply:
        """Raises what the model raises. Whatever it has written by then is stored, as it is on cancellation."""
        if earlier := self.repository.earlier_reply:
            tell(Delta(earlier.reply))
            return self._reply(earlier, is_stored=True).model_copy(update={"is_repeat": True, "recalled": None})
        unit = self.repository.unit
        self.documents = await attachments.wait_until_searchable(unit, self.documents)
        self.warnings += attachments.warnings_about(self.documents)
        if unit.context.models is None:
            await self._retrieve([], self.window.spare, tell)
            return self._without_model(tell)
        try:
            ending = await self._write_within_window(unit.context.models, await self._buffer(), tell)
        except BaseException:
            await run_to_completion(self._save(self._stored_reply(None, "interrupted"), is_partial=True))
            raise
        stored = self._stored_reply(ending.model, ending.finish_reason)
        if unknown := set(marks_in(self.text)) - {each.n for each in stored.citations}:
            message = f"The reply has marks that name nothing recalled: {', '.join(map(str, sorted(unknown)[:10]))}."
            self.warnings.append(Cause(code="unknown_citation", message=message))
        return self._reply(stored, is_stored=await run_to_completion(self._save(stored, is_partial=False)))

    async def _buffer(self) -> list[ChatMessage]:
        repository, limit = self.repository, self.repository.unit.context.settings.chat_buffer_turns
        if self.request.history is not None:
            return self.request.history[-limit:] if limit else []
        graph = repository.unit.workspace.graph
        turns = await last_turns(graph, repository.user_id, repository.session_id, limit, repository.position)
        # They may have been stored before redaction was on.
        return [await redact(turn, repository.unit.context.settings) for turn in turns]

    async def _retrieve(self, buffer: list[ChatMessage], spare: int, tell: Tell) -> None:
        self.turns, budget = share(spare, buffer, self.request.token_budget or 0)
        retrieved = await retrieve_context(self.repository, self.request, budget, self._shown_turns(), self.documents)
        self.retrieved = retrieved.model_copy(update={"turns": len(self.turns)})
        tell(self.retrieved)

    async def _write_within_window(self, models: Models, buffer: list[ChatMessage], tell: Tell) -> StreamEnd:
        spare, attempts_left = self.window.spare, WINDOW_ATTEMPTS
        while True:
            await self._retrieve(buffer, spare, tell)
            try:
                return await self._write(models, tell)
            except BadReply as error:
                if error.code != "context_too_long" or not (self.turns or self.retrieved.context):
                    raise
            attempts_left -= 1
            sent, bare = self.window.messages(self.turns, self.retrieved.context), self.window.messages([], "")
            taken = size_of(sent) - size_of(bare)
            spare = taken // 2 if attempts_left > 1 else 0
            self.warnings += [] if SHRUNK in self.warnings else [SHRUNK]

    async def _write(self, models: Models, tell: Tell) -> StreamEnd:
        messages = self.window.messages(self.turns, self.retrieved.context)
        call_context = CallContext(self.repository.unit.workspace, STAGE, urgent=True)
        room = self.window.usable - size_of(messages)
        stream = models.stream(messages, call_context, max_tokens=self.window.reply_tokens, room=room)
        async with aclosing(stream) as events:
            async for event in events:
                if isinstance(event, StreamEnd):
                    return event
                self.text = self.text + event.text if isinstance(event, Delta) else ""
                tell(event)
        raise AssertionError("A stream ends with a StreamEnd, or raises.")

    def _without_model(self, tell: Tell) -> ChatReply:
        context = self.retrieved.context
        recalled = f"This was recalled:\n\n{context}" if context else "Nothing was recalled."
        text, citations = f"{NO_MODEL.message} {recalled}", [citation_of(item) for item in self.retrieved.items]
        self.warnings.append(NO_MODEL)
        tell(Delta(text))
        stored = StoredReply(reply=text, citations=citations, model=None, finish_reason="no_model")
        return self._reply(stored, is_stored=False)

    async def _save(self, stored: StoredReply, *, is_partial: bool) -> bool:
        episodes = [turn.node_id for turn in self._shown_turns() if turn.kept == "memory"]
        shown_ids = {*self.retrieved.source_ids, *episodes}
        try:
            return await self.repository.save_reply(stored, shown_ids, is_partial=is_partial)
        except StoreDown as error:
            # The caller has the reply, and should not lose it for that.
            self.warnings.append(Cause(code="reply_not_stored", message=error.message))
            return False

    def _redaction_warnings(self) -> list[Cause]:
        request = self.request
        history = (turn.text for turn in request.history or ())
        return redaction_warnings(request.message, request.speaker, request.system, *history)

    def _shown_turns(self) -> list[Turn]:
        """The stored ones that are shown whole."""
        return [turn for turn in self.turns if isinstance(turn, Turn)]

    def _stored_reply(self, model: str | None, finish_reason: str) -> StoredReply:
        citations = citations_in(self.text, self.retrieved.items)
        return StoredReply(reply=self.text, citations=citations, model=model, finish_reason=finish_reason)

    def _reply(self, stored: StoredReply, *, is_stored: bool) -> ChatReply:
        return ChatReply(
            **dict(stored),
            session_id=self.repository.session_id,
            message_id=self.repository.message_id,
            reply_id=self.repository.reply_id if is_stored else None,
            kept=self.repository.kept,
            recalled=self.retrieved,
            attachments=self.documents,
            warnings=[*self.retrieved.warnings, *self.warnings, *self._redaction_warnings()],
        )


async def begin_chat(unit: UnitOfWork, request: ChatRequest, kept: Kept, idempotency_key: str | None = None) -> Chat:
    """Stores the message. `request` has its defaults. A bad request leaves nothing behind."""
    settings = unit.context.settings
    request = await redact(request, settings)
    message = ChatMessage(role="user", text=request.message, speaker=request.speaker)
    system = f"{request.system or ''}\n\n{MEMORY_RULES}".strip()
    window = Window.around(system, message, size=settings.chat_window, reply_tokens=settings.chat_reply_tokens)
    uploads = attachments.uploads_of(request, settings)
    message_id = request.id or (digest("chat", idempotency_key) if idempotency_key else uuid.uuid4().hex)
    session_id = request.session_id or session_begun_by(message_id)
    context_key = context_key_of(uploads, request.history)
    repository = TurnRepository(
        unit, request.user_id, session_id, message_id, kept, is_id_made_up=request.id is None, context_key=context_key
    )
    await repository.save_message(message)
    return Chat(request, repository, window, uploads)


def after_storing(problem: Problem, repository: TurnRepository) -> Problem:
    """The turn has failed, but its message has not, and the caller is told so."""
    if repository.kept == "nowhere":
        return problem
    stored = (
        f"The message is stored as “{repository.message_id}”. To get a reply, send it again: it is not stored twice."
    )
    return Problem(problem.status, problem.code, f"{problem.message} {stored}", problem.headers)
