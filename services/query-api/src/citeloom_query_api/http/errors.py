"""Turns every exception into a response with problem details."""

from http import HTTPStatus

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from citeloom_common.bus.files import FileMissing
from citeloom_common.errors import StoreDown
from citeloom_query_api.base.problems import Problem, as_problem, invalid

MEDIA_TYPE = "application/problem+json"
# Routes with this tag also give their errors as OpenAI does.
OPENAI_TAG = "openai"
# Spelt out, because Python's names for statuses change between versions.
STATUS_CODES = {400: "bad_request", 404: "not_found", 405: "method_not_allowed", 413: "request_too_large"}


def openai_error(problem: Problem) -> dict[str, object]:
    kind = "server_error" if problem.status >= HTTPStatus.INTERNAL_SERVER_ERROR else "invalid_request_error"
    return {"error": {"message": problem.details().detail, "type": kind, "param": None, "code": problem.code}}


def problem_response(error: Exception, *, for_openai: bool = False) -> JSONResponse:
    problem = _problem_of(error)
    body = problem.details().model_dump() | (openai_error(problem) if for_openai else {})
    return JSONResponse(body, problem.status, problem.headers, MEDIA_TYPE)


def _problem_of(error: Exception) -> Problem:
    match error:
        case RequestValidationError(body=bytes()):
            return invalid("Send the body as JSON, with the header `Content-Type: application/json`.")
        case RequestValidationError():
            return invalid("; ".join(f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors()[:10]))
        case HTTPException():
            code = STATUS_CODES.get(error.status_code, "http_error")
            return Problem(error.status_code, code, error.detail, error.headers)
        case ClientDisconnect():
            return Problem(400, "bad_request", "The request was cut off.")
    return as_problem(error)


def install_problem_handlers(app: FastAPI) -> None:
    async def handle(request: Request, error: Exception) -> JSONResponse:
        tags = getattr(request.scope.get("route"), "tags", ())
        return problem_response(error, for_openai=OPENAI_TAG in tags)

    for kind in (Problem, StoreDown, FileMissing, RequestValidationError, HTTPException, ClientDisconnect):
        app.add_exception_handler(kind, handle)
