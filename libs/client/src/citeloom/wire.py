"""What goes to and comes from the server, the same for both clients."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import datetime
from http import HTTPStatus
from pathlib import Path
from typing import Any
from urllib.parse import quote

import httpx

Json = dict[str, Any]
RETRY_SECONDS = 1.0
EPISODES_PER_REQUEST = 1000
# Under the server's 20 MB.
EPISODE_BYTES_PER_REQUEST = 15_000_000


class ApiError(Exception):
    """`code` is the server's stable code, or `unreachable` when there was no answer."""

    def __init__(self, status: int | None, code: str, detail: str) -> None:
        super().__init__(detail)
        self.status = status
        self.code = code


def given(parameters: Mapping[str, Any]) -> Json:
    return {name: value for name, value in parameters.items() if value is not None}


def plain(fields: Mapping[str, Any]) -> Json:
    return {name: value.isoformat() if isinstance(value, datetime) else value for name, value in given(fields).items()}


def path_of(*steps: str) -> str:
    # Dots are escaped too, or ".." would name the workspace itself.
    return "".join("/" + quote(step, safe="").replace(".", "%2E") for step in steps)


def name_of(file: Path) -> str:
    # A name in a legacy encoding arrives with escapes that cannot be sent.
    return file.name.encode(errors="replace").decode()


def in_requests(episodes: Iterable[Json]) -> Iterator[list[Json]]:
    """As many at a time as one request may carry."""
    part: list[Json] = []
    size = 0
    for episode in episodes:
        own_size = len(json.dumps(episode))
        if part and (len(part) == EPISODES_PER_REQUEST or size + own_size > EPISODE_BYTES_PER_REQUEST):
            yield part
            part, size = [], 0
        part.append(episode)
        size += own_size
    if part:
        yield part


def rate_limit_wait(response: httpx.Response) -> float | None:
    """None for any other answer, such as the 429 of a token cap, which no wait would cure."""
    with suppress(ValueError, KeyError, TypeError):
        if response.status_code == HTTPStatus.TOO_MANY_REQUESTS and response.json()["code"] == "rate_limited":
            return max(RETRY_SECONDS, float(response.headers["Retry-After"]))
    return None


def error_in(response: httpx.Response, url: str) -> ApiError:
    try:
        return ApiError(response.status_code, response.json()["code"], response.json()["detail"])
    except (ValueError, KeyError, TypeError):
        detail = f"{url} answered {response.status_code}, but not as Citeloom does."
        return ApiError(response.status_code, "unexpected_answer", detail)
