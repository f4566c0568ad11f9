"""Caps the bodies that the framework reads into memory. Its own cap does not answer with problem details."""

from typing import TypeVar

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, ValidationError
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from citeloom_common.settings import MEGABYTE
from citeloom_query_api.base.problems import Problem

MAX_BODY_MB = 1
# For the routes that take conversations or files within JSON.
LARGE_BODY_MB = 20
LIFTED = "citeloom.body_limit_lifted"
T = TypeVar("T", bound=BaseModel)


def lift_body_limit(request: Request) -> None:
    """For a route that streams its body under a limit of its own."""
    request.state[LIFTED] = True


async def read_body(request: Request, most_mb: int, code: str, what: str) -> bytes:
    lift_body_limit(request)
    content = bytearray()
    async for piece in request.stream():
        content += piece
        if len(content) > most_mb * MEGABYTE:
            raise Problem(413, code, f"{what} may have at most {most_mb} MB.")
    return bytes(content)


async def read_json(request: Request, model: type[T]) -> T:
    """In place of the framework, so that the key is checked before a large body is taken in."""
    try:
        return model.model_validate_json(await read_body(request, LARGE_BODY_MB, "request_too_large", "A request"))
    except ValidationError as error:
        raise RequestValidationError([each | {"loc": ("body", *each["loc"])} for each in error.errors()]) from None


class BodyLimitMiddleware:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        state, received = scope.setdefault("state", {}), 0

        async def limited_receive() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > MAX_BODY_MB * MEGABYTE and not state.get(LIFTED):
                raise HTTPException(413, f"A request may carry at most {MAX_BODY_MB} MB.")
            return message

        await self._app(scope, limited_receive, send)
