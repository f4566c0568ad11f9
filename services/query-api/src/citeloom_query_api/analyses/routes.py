"""All the analyses' routes."""

from fastapi import APIRouter

from citeloom_query_api.analyses import (
    citation_check,
    disagreements,
    drafts,
    gaps,
    influence,
    leaderboard,
    lineage,
    people,
    relation,
)

router = APIRouter()
for analysis in (relation, lineage, leaderboard, disagreements, citation_check, drafts, influence, gaps, people):
    router.include_router(analysis.router)
