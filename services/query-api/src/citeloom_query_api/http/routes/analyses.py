"""All the analyses' routes."""

from fastapi import APIRouter

from citeloom_query_api.library.analyses import (
    citation_check,
    citation_map,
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
of_citations = (citation_check, drafts, citation_map, influence)
for analysis in (relation, lineage, leaderboard, disagreements, *of_citations, gaps, people):
    router.include_router(analysis.router)
