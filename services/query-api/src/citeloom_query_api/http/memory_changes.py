"""For the routes that change memory. Each answers as done, or with 202 while its effects are still being derived."""

from http import HTTPStatus
from typing import Annotated, Any

from fastapi import Depends, Response

from citeloom_query_api.http.access.callers import Writable
from citeloom_query_api.http.dependencies import CorrelationId, Ready
from citeloom_query_api.memory.unit_of_work import UnitOfWork

UNFINISHED: dict[int | str, dict[str, Any]] = {202: {"description": "Accepted, and still counted as pending"}}
DELETION: dict[str, Any] = {"status_code": 204, "response_class": Response, "responses": UNFINISHED}


def status_of_edit(is_done: bool) -> int:
    return HTTPStatus.OK if is_done else HTTPStatus.ACCEPTED


def status_of_deletion(is_done: bool) -> Response:
    return Response(status_code=HTTPStatus.NO_CONTENT if is_done else HTTPStatus.ACCEPTED)


async def _unit_of_work(handle: Writable, context: Ready, request_id: CorrelationId) -> UnitOfWork:
    return UnitOfWork(handle, context, request_id)


Changes = Annotated[UnitOfWork, Depends(_unit_of_work)]
