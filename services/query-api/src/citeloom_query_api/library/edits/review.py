"""What a person should look at: results that are held, and names that may be one thing."""

import asyncio
from typing import Annotated, Literal

from fastapi import APIRouter, Query
from pydantic import BaseModel

from citeloom_common.graph.queries import queries_beside
from citeloom_domain.resolution.merge_candidates import Name, find_merge_candidates
from citeloom_query_api.base.paging import Page
from citeloom_query_api.http.access.callers import Readable
from citeloom_query_api.http.dependencies import Paged
from citeloom_query_api.library.entities import Entity, entity_of
from citeloom_query_api.library.statements import PaperName
from citeloom_query_api.library.visibility import hidden_sources

QUERIES = queries_beside(__file__)
# Each of these is set against every name of its type. A pair of two rare names changes little.
NAMES_COMPARED = 200
MergedType = Literal["Method", "Dataset", "Task", "Institution", "Venue"]
router = APIRouter(prefix="/review", tags=["edits"])


class HeldResults(BaseModel):
    paper: PaperName
    held: int


class NearMiss(BaseModel):
    first: Entity
    second: Entity


@router.get("/results")
async def list_held_results(handle: Readable, paging: Paged) -> Page[HeldResults]:
    """How many results of each paper are held. The paper gives them, with their doubts."""
    rows = await handle.graph.read(QUERIES["count_held"], hidden=await hidden_sources(handle), **paging.parameters)
    return paging.page(rows, HeldResults.model_validate)


@router.get("/names")
async def list_near_misses(
    handle: Readable, paging: Paged, entity_type: Annotated[MergedType, Query(alias="type")] = "Dataset"
) -> Page[NearMiss]:
    """Pairs that look like a typo or an abbreviation, and that the rules left apart. The more mentioned is first."""
    entities = list(map(entity_of, await handle.graph.read(QUERIES["read_names"], type=entity_type)))
    names = [Name(entity.id, entity.name, entity_type) for entity in entities]
    ranks = {name: rank for rank, name in enumerate(names)}
    pairs = [
        sorted(map(ranks.__getitem__, pair))
        for pair in await asyncio.to_thread(find_merge_candidates, names[:NAMES_COMPARED], names)
    ]
    return paging.of([NearMiss(first=entities[first], second=entities[second]) for first, second in pairs])
