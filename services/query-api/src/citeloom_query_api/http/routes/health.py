"""Liveness, readiness and metrics."""

from fastapi import APIRouter, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from pydantic import BaseModel

from citeloom_common.errors import StoreDown
from citeloom_query_api.http.access.callers import AnyCaller
from citeloom_query_api.http.dependencies import Ready

router = APIRouter(tags=["health"])


class Healthy(BaseModel):
    ok: bool = True


@router.head("/health/live", include_in_schema=False)
@router.get("/health/live")
async def live() -> Healthy:
    return Healthy()


@router.head("/health/ready", include_in_schema=False)
@router.get("/health/ready")
async def ready(context: Ready) -> Healthy:
    """200 while every store answers, so that work can be accepted."""
    if outages := await context.stores.outages():
        raise StoreDown(" ".join(dict.fromkeys(outages.values())))
    return Healthy()


@router.get("/metrics", response_class=Response)
async def metrics(_: AnyCaller) -> Response:
    """Prometheus metrics."""
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)
