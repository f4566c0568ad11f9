# Written by `make client` from aio/asking.py. Do not edit.
"""Questions, sessions, and what language models have cost."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from citeloom import types
from citeloom.connection import Connection
from citeloom.wire import Json, given, path_of


class AskingCalls(Connection):
    def ask(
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
        return self._call("POST", "/ask", json=given(body | {"collections": collections, "tags": tags}))

    def ask_stream(self, question: str, **options: Any) -> Iterator[tuple[str, Json]]:
        """Takes the options of `ask`. Gives each `step`, and last the `answer`."""
        return self._events("/ask/stream", given({"question": question, **options}), last="answer")

    def sessions(self, *, user_id: str | None = None) -> Iterator[types.Session]:
        return self._list("/sessions", user_id=user_id)

    def session(self, session_id: str, *, user_id: str | None = None) -> "Session":
        """This makes no request. The session begins with its first question, or with `start`."""
        return Session(self, session_id, user_id)

    def usage(self) -> types.Usage:
        return self._get("/usage")

    def usage_by_source(self) -> Iterator[types.SourceUsage]:
        return self._list("/usage/sources")

    def set_token_cap(self, tokens: int | None) -> types.Usage:
        """None goes back to the server's setting."""
        return self._call("PUT", "/usage/cap", json={"token_cap": tokens})


class Session:
    def __init__(self, calls: AskingCalls, session_id: str, user_id: str | None) -> None:
        self.id = session_id
        self.user_id = user_id
        self._calls = calls

    def start(self, title: str | None = None) -> types.Session:
        return self._calls._call(
            "POST", "/sessions", json=given({"id": self.id, "user_id": self.user_id, "title": title})
        )

    def describe(self) -> types.Session:
        return self._call("GET")

    def rename(self, title: str) -> types.Session:
        return self._call("PATCH", json={"title": title})

    def ask(self, question: str, *, use_model: bool = True, **labels: list[str] | None) -> types.Answer:
        return self._calls.ask(question, session_id=self.id, user_id=self.user_id, use_model=use_model, **labels)

    def export(self) -> str:
        """Markdown, with a footnote for each fact."""
        return (self._calls._download(path_of("export", "sessions", self.id), user_id=self.user_id)).decode()

    def questions(self) -> Iterator[types.AskedQuestion]:
        return self._list("questions")

    def save_insight(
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
        return self._calls._call_once("POST", path_of("sessions", self.id, "insights"), options)

    def insights(self) -> Iterator[types.Insight]:
        return self._list("insights")

    def delete_insight(self, insight_id: str) -> None:
        self._call("DELETE", "insights", insight_id)

    def reading_list(self) -> Iterator[types.Reading]:
        return self._list("reading-list")

    def put_on_reading_list(self, paper_id: str, *, note: str | None = None, read: bool | None = None) -> types.Reading:
        return self._call("PUT", "reading-list", paper_id, json=given({"note": note, "read": read}))

    def take_off_reading_list(self, paper_id: str) -> None:
        self._call("DELETE", "reading-list", paper_id)

    def news(self, since: datetime | str | None = None) -> Iterator[types.Arrival]:
        return self._list("news", since=since)

    def delete(self) -> None:
        self._call("DELETE")

    def _call(self, method: str, *steps: str, **options: Any) -> Any:
        path = path_of("sessions", self.id, *steps)
        return self._calls._call(method, path, params=given({"user_id": self.user_id}), **options)

    def _list(self, step: str, **parameters: Any) -> Iterator[Any]:
        return self._calls._list(path_of("sessions", self.id, step), user_id=self.user_id, **parameters)
