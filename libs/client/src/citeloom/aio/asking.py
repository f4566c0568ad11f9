"""Questions, sessions, and what language models have cost."""

from collections.abc import AsyncIterator
from datetime import datetime
from typing import Any

from citeloom import types
from citeloom.aio.connection import Connection
from citeloom.wire import Json, given, path_of


class AskingCalls(Connection):
    async def ask(
        self,
        question: str,
        *,
        session_id: str | None = None,
        user_id: str | None = None,
        use_model: bool = True,
        collections: list[str] | None = None,
        tags: list[str] | None = None,
    ) -> types.Answer:
        body = {"question": question, "session_id": session_id, "user_id": user_id, "use_model": use_model}
        return await self._call("POST", "/ask", json=given(body | {"collections": collections, "tags": tags}))

    def ask_stream(self, question: str, **options: Any) -> AsyncIterator[tuple[str, Json]]:
        """Takes the options of `ask`. Gives each `step`, and last the `answer`."""
        return self._events("/ask/stream", given({"question": question, **options}), last="answer")

    def sessions(self, *, user_id: str | None = None) -> AsyncIterator[types.Session]:
        return self._list("/sessions", user_id=user_id)

    def session(self, session_id: str, *, user_id: str | None = None) -> "Session":
        """This makes no request. The session begins with its first question, or with `start`."""
        return Session(self, session_id, user_id)

    async def usage(self) -> types.Usage:
        return await self._get("/usage")

    def usage_by_source(self) -> AsyncIterator[types.SourceUsage]:
        return self._list("/usage/sources")

    async def set_token_cap(self, tokens: int | None) -> types.Usage:
        """None goes back to the server's setting."""
        return await self._call("PUT", "/usage/cap", json={"token_cap": tokens})


class Session:
    def __init__(self, calls: AskingCalls, session_id: str, user_id: str | None) -> None:
        self.id = session_id
        self.user_id = user_id
        self._calls = calls

    async def start(self, title: str | None = None) -> types.Session:
        return await self._calls._call(
            "POST", "/sessions", json=given({"id": self.id, "user_id": self.user_id, "title": title})
        )

    async def describe(self) -> types.Session:
        return await self._call("GET")

    async def rename(self, title: str) -> types.Session:
        return await self._call("PATCH", json={"title": title})

    async def ask(self, question: str, *, use_model: bool = True, **labels: list[str] | None) -> types.Answer:
        return await self._calls.ask(question, session_id=self.id, user_id=self.user_id, use_model=use_model, **labels)

    async def export(self) -> str:
        """Markdown, with a footnote for each fact."""
        return (await self._calls._download(path_of("export", "sessions", self.id), user_id=self.user_id)).decode()

    def questions(self) -> AsyncIterator[types.AskedQuestion]:
        return self._list("questions")

    async def save_insight(
        self,
        text: str | None = None,
        *,
        question_id: str | None = None,
        facts: list[int] | None = None,
        about: list[str] | None = None,
    ) -> types.Insight:
        body = given({"text": text, "question_id": question_id, "facts": facts, "about": about})
        # The server may have stored an insight whose answer was lost, and a repeat would store a second one.
        options = {"json": body, "params": given({"user_id": self.user_id})}
        return await self._calls._call_once("POST", path_of("sessions", self.id, "insights"), options)

    def insights(self) -> AsyncIterator[types.Insight]:
        return self._list("insights")

    async def delete_insight(self, insight_id: str) -> None:
        await self._call("DELETE", "insights", insight_id)

    def reading_list(self) -> AsyncIterator[types.Reading]:
        return self._list("reading-list")

    async def put_on_reading_list(
        self, paper_id: str, *, note: str | None = None, read: bool | None = None
    ) -> types.Reading:
        return await self._call("PUT", "reading-list", paper_id, json=given({"note": note, "read": read}))

    async def take_off_reading_list(self, paper_id: str) -> None:
        await self._call("DELETE", "reading-list", paper_id)

    def news(self, since: datetime | str | None = None) -> AsyncIterator[types.Arrival]:
        return self._list("news", since=since)

    async def delete(self) -> None:
        await self._call("DELETE")

    async def _call(self, method: str, *steps: str, **options: Any) -> Any:
        path = path_of("sessions", self.id, *steps)
        return await self._calls._call(method, path, params=given({"user_id": self.user_id}), **options)

    def _list(self, step: str, **parameters: Any) -> AsyncIterator[Any]:
        return self._calls._list(path_of("sessions", self.id, step), user_id=self.user_id, **parameters)
