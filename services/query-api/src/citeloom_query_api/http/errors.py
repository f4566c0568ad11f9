"""Turns every exception into a response with problem details."""

from http import HTTPStatus

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from citeloom_common.bus.files import FileMissing
from citeloom_common.errors import DiskFull, StoreDown
from citeloom_common.process.disk import NO_SPACE
from citeloom_domain.errors import CiteloomError
from citeloom_query_api.base.problems import RETRY_AFTER, Problem, invalid

MEDIA_TYPE = "application/problem+json"
# Routes with this tag also give their errors as OpenAI does.
OPENAI_TAG = "openai"
# Spelt out, because Python's names for statuses change between versions.
STATUS_CODES = {400: "bad_request", 404: "not_found", 405: "method_not_allowed", 413: "request_too_large"}


def openai_error(problem: Problem) -> dict[str, object]:
    kind = "server_error" if problem.status >= HTTPStatus.INTERNAL_SERVER_ERROR else "invalid_request_error"
    return {"error": {"message": problem.details().detail, "type": kind, "param": None, "code": problem.code}}


def problem_response(problem: Problem, *, for_openai: bool = False) -> JSONResponse:
    body = problem.details().model_dump() | (openai_error(problem) if for_openai else {})
    return JSONResponse(body, problem.status, problem.headers, MEDIA_TYPE)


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
        tags = getattr(request.scope.get("route"), "tags", ())
        return problem_response(as_problem(error), for_openai=OPENAI_TAG in tags)

    for kind in (Problem, StoreDown, FileMissing, RequestValidationError, HTTPException, ClientDisconnect):
        app.add_exception_handler(kind, handle)
