"""What a person should look at: results that are held, and names that may mean one entity."""

import asyncio
from typing import Literal

from pydantic import BaseModel

from citeloom_common.graph.store import queries_beside
from citeloom_common.stores import Workspace
from citeloom_domain.resolution.merge_candidates import TypedName, find_merge_candidates
from citeloom_query_api.base.paging import Page, Paging
from citeloom_query_api.library.entities import Entity, entity_of
from citeloom_query_api.library.papers.model import PaperName
from citeloom_query_api.library.visibility import visible_rows

QUERIES = queries_beside(__file__)
# Each of these is set against every name of its type. A pair of two rare names changes little.
NAMES_COMPARED = 200
MergedType = Literal["Method", "Dataset", "Task", "Institution", "Venue"]


class HeldResults(BaseModel):
    paper: PaperName
    held: int


class MergeCandidate(BaseModel, title="NearMiss"):
    first: Entity
    second: Entity


async def count_held_results(workspace: Workspace, paging: Paging) -> Page[HeldResults]:
    rows = await visible_rows(workspace, QUERIES["count_held"], **paging.parameters)
    return paging.page(rows, HeldResults.model_validate)


async def read_merge_candidates(workspace: Workspace, entity_type: MergedType) -> list[MergeCandidate]:
    entities = list(map(entity_of, await workspace.graph.read(QUERIES["read_names"], type=entity_type)))
    names = [TypedName(entity.id, entity.name, entity_type) for entity in entities]
    ranks = {name: rank for rank, name in enumerate(names)}
    alike = await asyncio.to_thread(find_merge_candidates, names[:NAMES_COMPARED], names)
    pairs = [sorted(ranks[name] for name in pair) for pair in alike]
    return [MergeCandidate(first=entities[first], second=entities[second]) for first, second in pairs]
