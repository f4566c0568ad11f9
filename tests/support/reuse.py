"""What one system's services leave for the next system's. Making either costs more than most tests' own work."""

from contextlib import aclosing, asynccontextmanager

import pytest

from citeloom_common.settings import Settings
from citeloom_parser import service as parser
from citeloom_parser.sandbox import Sandbox
from citeloom_query_api.http import app as api

CAPS = ("parse_timeout", "parse_memory_mb")


@asynccontextmanager
async def reusing_readers_and_routes():
    async with aclosing(Sandbox(Settings())) as readers:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(parser, "Sandbox", lambda settings: _sandbox(settings, readers))
            patch.setattr(api, "_add_routes", _building_once(api._add_routes))
            yield


def _sandbox(settings, owner):
    """A test that sets a cap gets reader processes of its own, since a warm one could finish before it is looked at."""
    is_usual = all(getattr(settings, name) == Settings.model_fields[name].default for name in CAPS)
    return _Borrower(settings, owner) if is_usual else Sandbox(settings)


class _Borrower(Sandbox):
    def __init__(self, settings, owner):
        super().__init__(settings)
        self._idle = owner._idle

    async def aclose(self):
        """They are the owner's to end."""


def _building_once(add_routes):
    """A route takes its context from the request, so one set of routes can serve every app."""
    built = []

    def add(app):
        routes = app.router.routes
        if built:
            routes.extend(built)
        else:
            own = len(routes)
            add_routes(app)
            built.extend(routes[own:])

    return add
