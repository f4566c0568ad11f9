"""Routes for the library's papers and entities."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query

from citeloom_common.stores import Workspace
from citeloom_domain.research.catalogue import MAX_LABELS, Line
from citeloom_domain.research.ontology import EntityType
from citeloom_query_api.base.paging import Page
from citeloom_query_api.base.problems import invalid
from citeloom_query_api.http.access.callers import Readable
from citeloom_query_api.http.dependencies import OptionalName, Paged
from citeloom_query_api.library import entities
from citeloom_query_api.library.papers.model import Paper, PaperSummary
from citeloom_query_api.library.papers.records import page_of_papers, read_paper
from citeloom_query_api.library.visibility import LabelFilter, narrow

LabelNames = Annotated[list[Line] | None, Query(max_length=MAX_LABELS)]
router = APIRouter()


async def _narrowed(handle: Readable, collection: LabelNames = None, tag: LabelNames = None) -> Workspace:
    return await narrow(handle, LabelFilter(collections=collection or [], tags=tag or []))


Filtered = Annotated[Workspace, Depends(_narrowed)]


@router.get("/papers", tags=["papers"])
async def list_papers(handle: Filtered, paging: Paged, in_library: bool = True) -> Page[PaperSummary]:
    """With `in_library=false`: the works that are cited but that the library lacks, which are in no collection."""
    return await page_of_papers(handle, paging, in_library=in_library)


@router.get("/papers/{paper_id}", tags=["papers"])
async def get_paper(handle: Readable, paper_id: str) -> Paper:
    """The id of a stub that has become a library paper, or the other way round, gives the paper as it is now."""
    return await read_paper(handle, paper_id)


@router.get("/entities", tags=["entities"])
async def list_entities(
    handle: Readable,
    paging: Paged,
    name: OptionalName = None,
    type: EntityType | None = None,  # noqa: A002
) -> Page[entities.Entity]:
    """All of one type, or all that a name may mean."""
    if name is not None:
        return paging.of(await entities.find_entities(handle.graph, name, type))
    if type is None:
        raise invalid("Give a `name` or a `type`.")
    return await entities.page_of_entities(handle.graph, paging, type)


@router.get("/entities/{entity_id}", tags=["entities"])
async def get_entity(handle: Readable, entity_id: str) -> entities.EntityInFamily:
    """With its other sizes or versions. The id of one that has been merged gives the entity that it became."""
    return await entities.read_with_family(handle.graph, entity_id)
