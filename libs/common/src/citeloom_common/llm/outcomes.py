"""What one request comes to: a completion, or a failure sorted by what can be done about it."""

import re
from dataclasses import dataclass
from http import HTTPStatus

from citeloom_common.llm.prompts import Tokens

TOO_LONG = re.compile(
    r"context.(length|size|window)|(prompt|input|request) (is )?too (long|large)|too many (input )?tokens"
    r"|token count.{0,30}exceeds|reduce the length"
)
BUDGET_TOO_LARGE = re.compile(r"max_\w*tokens.{0,80}(too large|at most|less than|<=|exceed|range|maximum)")
FILTERED = re.compile(r"content.(filter|policy|management)|flagged|moderation")
# By code alone: some providers speak of quota and billing when only this minute's share is used.
QUOTA_SPENT = re.compile(r"insufficient_quota|billing_hard_limit|billing_not_active")
STREAMING = re.compile(r"\bstream|include_usage")
INVALID_REQUEST = (HTTPStatus.BAD_REQUEST, HTTPStatus.UNPROCESSABLE_ENTITY)


@dataclass(frozen=True)
class Completion:
    # Without any reasoning that the server gave apart from it.
    text: str
    finish_reason: str
    tokens: Tokens
    prompt_was_cut: bool = False


@dataclass(frozen=True)
class Piece:
    """Part of a streamed completion."""

    text: str = ""
    # Counted, and never shown.
    reasoning: str = ""
    finish_reason: str | None = None
    # Of the whole request. A count that the server left out is 0.
    tokens: Tokens | None = None
    # Its calls of tools, as JSON.
    calls: str = ""
    prompt_was_cut: bool = False


@dataclass(frozen=True)
class FailedReply:
    """A reply that the server judged unusable, and reported as an error of the request."""

    text: str
    finish_reason: str


@dataclass(frozen=True)
class Failure:
    # What happened, with the provider's words and no key: "answered 401: No such key".
    account: str
    status: int | None = None
    # The error's parameter, code and message, in lower case.
    clues: str = ""
    retry_after: float | None = None
    timed_out: bool = False
    reply: FailedReply | None = None

    @property
    def is_invalid_request(self) -> bool:
        return self.status in INVALID_REQUEST

    @property
    def names_streaming(self) -> bool:
        return bool(STREAMING.search(self.clues))

    @property
    def is_quota_spent(self) -> bool:
        return self.status == HTTPStatus.PAYMENT_REQUIRED or bool(QUOTA_SPENT.search(self.clues))

    @property
    def is_throttled(self) -> bool:
        return self.status == HTTPStatus.TOO_MANY_REQUESTS

    @property
    def is_temporary(self) -> bool:
        return self.status in (None, HTTPStatus.REQUEST_TIMEOUT) or self.is_server_error

    @property
    def is_server_error(self) -> bool:
        return self.status is not None and self.status >= HTTPStatus.INTERNAL_SERVER_ERROR

    @property
    def fault_of_request(self) -> str | None:
        """A code, if the cause lies in this request's data and not with the provider."""
        if self.is_throttled:
            # More than a whole minute's tokens, so waiting would not help.
            return "context_too_long" if "request too large" in self.clues else None
        if self.status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE or TOO_LONG.search(self.clues):
            return "context_too_long"
        if self.is_invalid_request and BUDGET_TOO_LARGE.search(self.clues):
            return "out_of_budget"
        if (self.is_invalid_request or self.status == HTTPStatus.FORBIDDEN) and FILTERED.search(self.clues):
            return "content_filtered"
        return None
