"""Every error as RFC 9457 problem details, with a stable `code`."""

from collections.abc import Mapping
from http import HTTPStatus

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from citeloom_common.bus.files import FileMissing
from citeloom_common.disk import NO_SPACE
from citeloom_common.errors import CiteloomError, DiskFull, StoreDown
from citeloom_domain.storable import storable

MEDIA_TYPE = "application/problem+json"
# Routes with this tag also give their errors as OpenAI does.
OPENAI_TAG = "openai"
RETRY_AFTER = {"Retry-After": "2"}
# Spelt out, because Python's names for statuses change between versions.
STATUS_CODES = {400: "bad_request", 404: "not_found", 405: "method_not_allowed", 413: "request_too_large"}


class ProblemDetails(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    code: str
    detail: str


class Problem(CiteloomError):
    def __init__(self, status: int, code: str, detail: str, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(detail, code=code)
        self.status = status
        self.headers = headers

    def details(self) -> ProblemDetails:
        # The detail may quote the caller's text, which need not be valid Unicode.
        detail = storable(self.message)
        return ProblemDetails(title=HTTPStatus(self.status).phrase, status=self.status, code=self.code, detail=detail)

    def as_openai_error(self) -> dict[str, object]:
        kind = "server_error" if self.status >= HTTPStatus.INTERNAL_SERVER_ERROR else "invalid_request_error"
        return {"error": {"message": self.details().detail, "type": kind, "param": None, "code": self.code}}

    def response(self, *, for_openai: bool = False) -> JSONResponse:
        body = self.details().model_dump() | (self.as_openai_error() if for_openai else {})
        return JSONResponse(body, self.status, self.headers, MEDIA_TYPE)


def not_found(what: str) -> Problem:
    return Problem(404, f"{what}_not_found", f"There is no such {what}.")


def invalid(detail: str) -> Problem:
    return Problem(422, "invalid_request", detail)


def as_problem(error: Exception) -> Problem:
    match error:
        case Problem():
            return error
        case DiskFull():
            return Problem(507, error.code, f"{error.message} Free some space, and try again.")
        case OSError() if error.errno in NO_SPACE:
            return as_problem(DiskFull("The server's disk is full."))
        case StoreDown():
            return Problem(503, StoreDown.code, f"{error.message} Try again shortly.", RETRY_AFTER)
        case FileMissing():
            return Problem(404, error.code, error.message)
        case RequestValidationError(body=bytes()):
            return invalid("Send the body as JSON, with the header `Content-Type: application/json`.")
        case RequestValidationError():
            return invalid("; ".join(f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors()[:10]))
        case HTTPException():
            code = STATUS_CODES.get(error.status_code, "http_error")
            return Problem(error.status_code, code, error.detail, error.headers)
        case ClientDisconnect():
            return Problem(400, "bad_request", "The request was cut off.")
    return Problem(500, CiteloomError.code, "The server failed. Its log has the cause, under this request's id.")


def install_problem_handlers(app: FastAPI) -> None:
    async def handle(request: Request, error: Exception) -> JSONResponse:
        return as_problem(error).response(for_openai=OPENAI_TAG in getattr(request.scope.get("route"), "tags", ()))

    for kind in (Problem, StoreDown, FileMissing, RequestValidationError, HTTPException, ClientDisconnect):
        app.add_exception_handler(kind, handle)
