"""Routes for the analyses of the library."""

from typing import Annotated

from fastapi import APIRouter, Query, Request

from citeloom_common.resources.vocabulary import load_vocabulary
from citeloom_domain.fields import MAX_ID_LENGTH
from citeloom_domain.research.ontology import Split
from citeloom_query_api.base.paging import Page
from citeloom_query_api.base.problems import invalid
from citeloom_query_api.http.access.callers import Readable
from citeloom_query_api.http.dependencies import CorrelationId, NameOrId, OptionalName, Paged, Ready
from citeloom_query_api.http.uploads import UPLOAD_FORM, receive_uploads
from citeloom_query_api.library.analyses import citation_check, drafts, influence, people
from citeloom_query_api.library.analyses.citation_check import DEFAULT_MIN_SCORE, CitationCheck
from citeloom_query_api.library.analyses.disagreements import Disagreement, Link, find_disagreements
from citeloom_query_api.library.analyses.gaps import Gap, GapKind, find_gaps
from citeloom_query_api.library.analyses.influence import MIN_WANTED_CITATIONS, Citer, Influence, WantedPaper
from citeloom_query_api.library.analyses.leaderboard import Leaderboard, read_leaderboard, require_metrics
from citeloom_query_api.library.analyses.lineage import MAX_DEPTH, Lineage, read_lineage
from citeloom_query_api.library.analyses.relation import Relation, read_relation
from citeloom_query_api.library.entities import require_entity

MinScore = Annotated[float, Query(ge=0, le=1)]
router = APIRouter(tags=["analyses"])


@router.get("/papers/{paper_id}/relation/{other_id}")
async def get_relation(handle: Readable, paper_id: str, other_id: str) -> Relation:
    return await read_relation(handle, paper_id, other_id)


@router.get("/lineage")
async def get_lineage(
    handle: Readable, method: NameOrId, depth: Annotated[int, Query(ge=1, le=MAX_DEPTH)] = MAX_DEPTH
) -> Lineage:
    """Nearest first. A size of a method has the lineage of that method."""
    return await read_lineage(handle, method, depth)


@router.get("/leaderboard")
async def get_leaderboard(
    handle: Readable,
    context: Ready,
    dataset: NameOrId,
    metric: OptionalName = None,
    split: Split | None = None,
    subset: OptionalName = None,
    exact: Annotated[bool, Query(description="Prefer the leaderboard that does not state what is not given.")] = False,
) -> Leaderboard:
    """One leaderboard, never a mixture. What is not given is chosen, and the answer names it."""
    metrics = await require_metrics(handle, metric, load_vocabulary(context.settings.vocabulary_file)) if metric else []
    entity = await require_entity(handle.graph, dataset, "Dataset")
    return await read_leaderboard(handle, entity, metrics, split, subset, exact=exact)


@router.get("/disagreements")
async def list_disagreements(
    handle: Readable,
    paging: Paged,
    type: Disagreement | None = None,  # noqa: A002
    paper_id: Annotated[str | None, Query(max_length=MAX_ID_LENGTH)] = None,
) -> Page[Link]:
    """With `paper_id`: those in which that paper is on either side."""
    return paging.of(await find_disagreements(handle, type, paper_id))


@router.get("/papers/{paper_id}/citation-check")
async def check_paper(handle: Readable, paper_id: str, min_score: MinScore = DEFAULT_MIN_SCORE) -> CitationCheck:
    """Only papers that appeared before it can be missing."""
    return await citation_check.check_paper(handle, paper_id, min_score)


@router.post("/citation-check", openapi_extra=UPLOAD_FORM)
async def check_draft(
    request: Request,
    handle: Readable,
    context: Ready,
    request_id: CorrelationId,
    min_score: MinScore = DEFAULT_MIN_SCORE,
) -> CitationCheck:
    """Takes one `file`, waits while it is read, and keeps nothing of it."""
    async with receive_uploads(request, context.settings.max_upload_mb, handle.disk) as received:
        if len(received.uploads) > 1:
            raise invalid("Send one draft at a time.")
        return await drafts.check_draft(context, handle, received.uploads[0], request_id, min_score)


@router.get("/citation-map")
async def get_citation_map(handle: Readable, paging: Paged) -> Page[Citer]:
    """Each of the library's papers, with those of the library that it cites."""
    return await influence.read_citation_map(handle, paging)


@router.get("/influence")
async def rank_papers(handle: Readable, paging: Paged, with_stubs: bool = False) -> Page[Influence]:
    """By PageRank over citations. With `with_stubs`, works that are only cited are ranked too."""
    return await influence.rank_papers(handle, paging, with_stubs)


@router.get("/wanted-papers")
async def list_wanted_papers(
    handle: Readable, paging: Paged, min_citations: Annotated[int, Query(ge=1, le=1_000_000)] = MIN_WANTED_CITATIONS
) -> Page[WantedPaper]:
    """Works that several of the library's papers cite, and that it does not hold."""
    return paging.of(await influence.find_wanted_papers(handle, min_citations))


@router.get("/gaps")
async def list_gaps(
    handle: Readable,
    paging: Paged,
    kind: GapKind | None = None,
    dataset: OptionalName = None,
    method: OptionalName = None,
) -> Page[Gap]:
    """Of the methods that the library proposes, in any of their sizes."""
    on = await require_entity(handle.graph, dataset, "Dataset") if dataset else None
    of = await require_entity(handle.graph, method, "Method") if method else None
    return paging.of([gap for gap in await find_gaps(handle, on, of) if kind in (None, gap.kind)])


@router.get("/authors/bridges")
async def list_bridges(handle: Readable, paging: Paged) -> Page[people.Bridge]:
    """The authors who join teams that otherwise do not work together."""
    return paging.of(await people.find_bridges(handle))


@router.get("/authors/groups")
async def list_groups(handle: Readable, paging: Paged) -> Page[people.Group]:
    """Authors who are joined by chains of co-authorship, the largest group first."""
    return await people.page_of_groups(handle, paging)


@router.get("/authors/affiliations")
async def get_affiliations(handle: Readable, author: NameOrId) -> people.AffiliationHistory:
    return await people.read_affiliations(handle, author)
