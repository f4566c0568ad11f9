"""Gives each request a correlation id, which follows its work through every stage, and measures it."""

import re
import time
import uuid
from http import HTTPStatus

import structlog
from prometheus_client import Counter, Histogram
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from citeloom_query_api.http.errors import problem_response

HEADER = "X-Request-ID"
# A caller's id is kept only if it is safe in a log, a header and an event.
USABLE_ID = re.compile(r"[A-Za-z0-9._:-]{1,128}")
KNOWN_METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")
# A route that waits for a model, a file or a cycle may take minutes.
REQUEST_BUCKETS = (*Histogram.DEFAULT_BUCKETS[:-1], 30, 60, 120)
# Counted, they would hide the failures of a quiet server.
PROBES = ("live", "ready", "metrics")
OUTCOMES = ("answered", "refused", "throttled", "unavailable", "failed")

REQUEST_SECONDS = Histogram(
    "citeloom_request_seconds", "Time until an answer begins.", ["method", "route", "status"], buckets=REQUEST_BUCKETS
)
# The histogram has too many series to start at 0, and so Prometheus would miss the first failure of each route.
REQUESTS = Counter("citeloom_requests", "Requests other than probes, by how they ended.", ["outcome"])

log = structlog.get_logger()


class TelemetryMiddleware:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        for outcome in OUTCOMES:
            REQUESTS.labels(outcome)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        given = Headers(scope=scope).get(HEADER, "")
        correlation_id = given if USABLE_ID.fullmatch(given) else uuid.uuid4().hex
        scope.setdefault("state", {})["correlation_id"] = correlation_id
        began, answered = time.perf_counter(), False

        async def observed_send(message: Message) -> None:
            nonlocal answered
            if message["type"] == "http.response.start":
                answered = True
                MutableHeaders(scope=message).update({HEADER: correlation_id, "X-Content-Type-Options": "nosniff"})
                _measure(scope, message["status"], time.perf_counter() - began)
            await send(message)

        with structlog.contextvars.bound_contextvars(correlation_id=correlation_id):
            try:
                await self._app(scope, receive, observed_send)
            except Exception as error:
                log.exception("request.failed", method=scope["method"], path=scope["path"])
                if not answered:
                    await problem_response(error)(scope, receive, observed_send)


def _measure(scope: Scope, status: int, seconds: float) -> None:
    method = scope["method"] if scope["method"] in KNOWN_METHODS else "other"
    route = getattr(scope.get("route"), "name", "unmatched")
    REQUEST_SECONDS.labels(method, route, status).observe(seconds)
    if route not in PROBES:
        REQUESTS.labels(outcome_of(status)).inc()


def outcome_of(status: int) -> str:
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        is_outage = status in (HTTPStatus.SERVICE_UNAVAILABLE, HTTPStatus.INSUFFICIENT_STORAGE)
        return "unavailable" if is_outage else "failed"
    if status >= HTTPStatus.BAD_REQUEST:
        return "throttled" if status == HTTPStatus.TOO_MANY_REQUESTS else "refused"
    return "answered"
