"""How an edit or a deletion answers: as done, or with 202 if what follows from it is still being derived."""

from http import HTTPStatus
from typing import Any

from fastapi import Response

UNFINISHED: dict[int | str, dict[str, Any]] = {202: {"description": "Accepted, and still counted as pending"}}
DELETION: dict[str, Any] = {"status_code": 204, "response_class": Response, "responses": UNFINISHED}


def status_of_edit(is_done: bool) -> int:
    return HTTPStatus.OK if is_done else HTTPStatus.ACCEPTED


def status_of_deletion(is_done: bool) -> Response:
    return Response(status_code=HTTPStatus.NO_CONTENT if is_done else HTTPStatus.ACCEPTED)
