"""What a method is built on, and what is built on it."""

from pydantic import BaseModel

from citeloom_common.graph.store import queries_beside
from citeloom_common.stores import Workspace
from citeloom_domain.research.families import member_of
from citeloom_domain.research.results import EntityRef
from citeloom_query_api.library.entities import Entity, find_family, require_entity
from citeloom_query_api.library.visibility import left_out_of

QUERIES = queries_beside(__file__)
MAX_DEPTH = 20


class LineageStep(BaseModel):
    depth: int
    child: EntityRef
    parent: EntityRef
    paper_id: str
    document_id: str | None
    page: int | None
    quote: str | None


class Lineage(BaseModel):
    method: Entity
    ancestors: list[LineageStep]
    descendants: list[LineageStep]


async def read_lineage(workspace: Workspace, method: str, depth: int) -> Lineage:
    entity = await require_entity(workspace.graph, method, "Method")
    if not entity.paper_id and member_of(entity.name).size:
        family = await find_family(workspace.graph, entity.family_key, "Method")
        entity = next((each for each in family if member_of(each.name).stem == each.name), entity)
    return Lineage(
        method=entity,
        ancestors=await walk(workspace, [entity.id], depth, down=False),
        descendants=await walk(workspace, [entity.id], depth, down=True),
    )


async def walk(workspace: Workspace, ids: list[str], depth: int, *, down: bool) -> list[LineageStep]:
    """Each method is visited once, so a circle of wrong edges ends."""
    steps: list[LineageStep] = []
    seen, frontier = set(ids), set(ids)
    for level in range(1, depth + 1):
        rows = await workspace.graph.rows(QUERIES["lineage_step"], ids=sorted(frontier), down=down) if frontier else []
        rows = [row for row in rows if row["paper_id"] not in left_out_of(workspace)]
        steps += [LineageStep.model_validate(row | {"depth": level}) for row in rows]
        frontier = {row["id"] for row in rows} - seen
        seen |= frontier
    return steps


def chain_to(steps: list[LineageStep], ancestor_ids: list[str]) -> list[LineageStep]:
    """Of a walk upwards, the steps that lead to the nearest of some methods."""
    chain = [step for step in steps if step.parent.id in ancestor_ids][:1]
    while chain and chain[0].depth > 1:
        chain.insert(0, next(step for step in steps if step.parent.id == chain[0].child.id))
    return chain
