"""Keeps web pages from using a server that asks for no key.

A page can send requests to loopback, and by rebinding its own host name can read the answers too.
The first carries a foreign Origin, and the second a foreign Host.
"""

import re

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from citeloom_common.settings import Settings, is_loopback
from citeloom_query_api.base.problems import Problem
from citeloom_query_api.http.errors import problem_response

HOST_HEADER = re.compile(r"(?:\[(?P<ipv6>[0-9a-f:.]+)\]|(?P<name>[a-z0-9._-]+))(?::\d{1,5})?")


class LocalOnlyMiddleware:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._hosts = {host.lower() for host in settings.allowed_hosts}
        self._origins = set(allowed_origins(settings))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(Headers(scope=scope))
        await (problem_response(refusal) if refusal else self._app)(scope, receive, send)

    def _refusal(self, headers: Headers) -> Problem | None:
        host = headers.get("host", "").lower()
        match = HOST_HEADER.fullmatch(host)
        name = (match["ipv6"] or match["name"]) if match else ""
        if not (is_loopback(name) or name in self._hosts):
            return Problem(403, "foreign_host", "This server answers only to localhost. See CITELOOM_ALLOWED_HOSTS.")
        origin = headers.get("origin")
        if origin is not None and origin.lower() not in {f"http://{host}", f"https://{host}", *self._origins}:
            detail = "Pages of other origins may not call this server. See CITELOOM_ALLOWED_ORIGINS."
            return Problem(403, "foreign_origin", detail)
        return None


def allowed_origins(settings: Settings) -> list[str]:
    return [origin.lower().rstrip("/") for origin in settings.allowed_origins]
