"""The errors that a caller is told of, as RFC 9457 problem details with a stable `code`."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import TypeVar

from pydantic import BaseModel

from citeloom_common.bus.files import FileMissing
from citeloom_common.errors import DiskFull, StoreDown
from citeloom_common.process.disk import NO_SPACE
from citeloom_domain.errors import CiteloomError
from citeloom_domain.text.storable import storable

T = TypeVar("T")
RETRY_AFTER = {"Retry-After": "2"}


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


def not_found(what: str) -> Problem:
    return Problem(404, f"{what}_not_found", f"There is no such {what}.")


def required(value: T | None, what: str) -> T:
    """The value, or a 404 that names `what`."""
    if value is None:
        raise not_found(what)
    return value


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
    return Problem(500, CiteloomError.code, "The server failed. Its log has the cause, under this request's id.")
