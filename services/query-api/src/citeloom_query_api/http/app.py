"""The API's routes and middleware, put together."""

from functools import cache
from importlib.metadata import version
from typing import Any

from fastapi import Depends, FastAPI
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import RedirectResponse
from fastapi_offline import FastAPIOffline

from citeloom_query_api.base.context import Context
from citeloom_query_api.base.problems import ProblemDetails
from citeloom_query_api.http.access.browsers import LocalOnlyMiddleware, allowed_origins
from citeloom_query_api.http.access.callers import admit
from citeloom_query_api.http.access.rate_limits import RateLimits
from citeloom_query_api.http.body_limit import BodyLimitMiddleware
from citeloom_query_api.http.errors import MEDIA_TYPE, install_problem_handlers
from citeloom_query_api.http.openapi import named_by_titles
from citeloom_query_api.http.query_parameters import refuse_unread_parameters
from citeloom_query_api.http.routes import (
    access,
    analyses,
    ask,
    chat,
    completions,
    consolidation,
    documents,
    edits,
    exports,
    gold,
    graph,
    health,
    library,
    mcp,
    memory,
    recall,
    search,
    sessions,
    status,
    usage,
    workspaces,
)
from citeloom_query_api.http.telemetry import HEADER, TelemetryMiddleware
from citeloom_query_api.http.web_app import web_app

_PROBLEM = {"description": "Problem details", "content": {MEDIA_TYPE: {"schema": ProblemDetails.model_json_schema()}}}
PROBLEMS: dict[int | str, dict[str, Any]] = {"4XX": _PROBLEM, "5XX": _PROBLEM}


def create_app(context: Context) -> FastAPI:
    # The docs page is served from the package, so that it works with no network.
    app = FastAPIOffline(
        title="Citeloom",
        summary="One knowledge graph, in which every statement points to the words it came from.",
        version=version("citeloom"),
        redoc_url=None,
        responses=PROBLEMS,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.context = context
    app.state.rate_limits = RateLimits()
    install_problem_handlers(app)
    _add_routes(app)
    app.add_middleware(BodyLimitMiddleware)
    if origins := allowed_origins(context.settings):
        app.add_middleware(
            CORSMiddleware,
            allow_origins=origins,
            allow_methods=["*"],
            allow_headers=["*"],
            expose_headers=[HEADER, "Retry-After", completions.NOT_STORED_HEADER, completions.REDACTED_HEADER],
        )
    if not context.settings.keys_required:
        app.add_middleware(LocalOnlyMiddleware, settings=context.settings)
    app.add_middleware(TelemetryMiddleware)
    inferred = app.openapi
    app.openapi = cache(lambda: named_by_titles(inferred()))  # type: ignore[method-assign]
    return app


def _add_routes(app: FastAPI) -> None:
    # They run before a route's own dependencies, so the caller is known by the time that any `UserId` is read.
    checks = [Depends(admit), Depends(refuse_unread_parameters)]
    app.include_router(workspaces.router, dependencies=checks)
    app.include_router(access.router, dependencies=checks)
    of_library = (documents, library, analyses, edits, gold, search, graph)
    of_users = (memory, recall, consolidation, ask, chat, sessions)
    other_programs = (exports, completions, mcp)
    for subject in (*of_library, *of_users, *other_programs, usage, status):
        app.include_router(subject.router, prefix="/v1/workspaces/{workspace}", dependencies=checks)
    app.include_router(health.router, dependencies=[Depends(refuse_unread_parameters)])
    app.mount("/app", web_app(), name="web_app")

    @app.get("/", include_in_schema=False)
    async def home() -> RedirectResponse:
        return RedirectResponse("app/")
