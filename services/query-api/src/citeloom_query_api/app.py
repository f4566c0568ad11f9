"""The API's routes and middleware, put together."""

from importlib.metadata import version
from typing import Any

from fastapi import Depends, FastAPI
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import RedirectResponse
from fastapi_offline import FastAPIOffline

from citeloom_query_api import health, usage
from citeloom_query_api.access import routes as access
from citeloom_query_api.access.browsers import LocalOnlyMiddleware, allowed_origins
from citeloom_query_api.access.callers import admit
from citeloom_query_api.analyses import routes as analyses
from citeloom_query_api.ask import routes as ask
from citeloom_query_api.body_limit import BodyLimitMiddleware
from citeloom_query_api.catalogue import routes as catalogue
from citeloom_query_api.chat import routes as chat
from citeloom_query_api.completions import routes as completions
from citeloom_query_api.consolidation import (
    archive,
    associations,
    communities,
    conversations,
    cycles,
    intents,
    metrics,
    summaries,
)
from citeloom_query_api.context import Context
from citeloom_query_api.documents import evidence, streams
from citeloom_query_api.documents import routes as documents
from citeloom_query_api.edits import review
from citeloom_query_api.edits import routes as edits
from citeloom_query_api.entities import routes as entities
from citeloom_query_api.exports import routes as exports
from citeloom_query_api.gold import routes as gold
from citeloom_query_api.graph import routes as graph
from citeloom_query_api.mcp_server import routes as mcp
from citeloom_query_api.memory import episode_routes, fact_routes, network, thing_routes, user_routes
from citeloom_query_api.observing import HEADER, ObservingMiddleware
from citeloom_query_api.papers import routes as papers
from citeloom_query_api.problems import MEDIA_TYPE, ProblemDetails, install_problem_handlers
from citeloom_query_api.query_parameters import refuse_unread_parameters
from citeloom_query_api.recall import routes as recall
from citeloom_query_api.search import routes as search
from citeloom_query_api.sessions import routes as sessions
from citeloom_query_api.web_app import web_app
from citeloom_query_api.workspaces import routes as workspaces
from citeloom_query_api.workspaces import status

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
    app.add_middleware(ObservingMiddleware)
    return app


def _add_routes(app: FastAPI) -> None:
    # They run before a route's own dependencies, so the caller is known by the time that any `UserId` is read.
    checks = [Depends(admit), Depends(refuse_unread_parameters)]
    app.include_router(workspaces.router, dependencies=checks)
    app.include_router(access.router, dependencies=checks)
    library = (documents, catalogue, evidence, papers, entities, analyses, edits, review, gold, search, graph)
    memory = (episode_routes, fact_routes, thing_routes, network, user_routes, conversations, intents, recall)
    ageing = (communities, summaries, cycles, associations, archive, metrics)
    other_programs = (exports, completions, mcp)
    for subject in (*library, *memory, *ageing, ask, chat, sessions, *other_programs, usage, status, streams):
        app.include_router(subject.router, prefix="/v1/workspaces/{workspace}", dependencies=checks)
    app.include_router(health.router, dependencies=[Depends(refuse_unread_parameters)])
    app.mount("/app", web_app(), name="web_app")

    @app.get("/", include_in_schema=False)
    async def home() -> RedirectResponse:
        return RedirectResponse("app/")
