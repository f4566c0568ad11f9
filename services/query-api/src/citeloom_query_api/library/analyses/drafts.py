"""The citation check for a file that is not added to the library.

The draft goes through the pipeline in a scratch workspace. What is read there is then put into the library's ids.
"""

import asyncio
import uuid
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from citeloom_common.errors import StoreDown
from citeloom_common.graph.store import Row, queries_beside
from citeloom_common.jobs.job import UNFINISHED
from citeloom_common.process.tasks import honour_cancellation
from citeloom_common.stores import Stores, Workspace
from citeloom_domain.research.ontology import EntityType
from citeloom_domain.research.results import EntityRef, ResolvedResult
from citeloom_domain.research.works import Publication, are_spellings, are_versions, may_be_retitled
from citeloom_query_api.base.context import Context
from citeloom_query_api.base.jobs import announce, wait_for_jobs
from citeloom_query_api.base.problems import RETRY_AFTER, Problem
from citeloom_query_api.base.workspaces import begin_erasure
from citeloom_query_api.library.analyses import citation_check
from citeloom_query_api.library.analyses.citation_check import CitationCheck, CitationProfile
from citeloom_query_api.library.documents.intake import Intake
from citeloom_query_api.library.documents.records import Document, read_document
from citeloom_query_api.library.documents.uploads import Upload
from citeloom_query_api.library.entities import Entity, find_entities

QUERIES = queries_beside(__file__)
# A draft is newer than anything that is published.
DRAFT_DATE = "9999"
# Shorter than a client's usual timeout. The file waits its turn behind other uploads.
READ_SECONDS = 110
# One that is older than this was left by a server that died.
LIFETIME_SECONDS = 300


async def check_draft(
    context: Context, library: Workspace, upload: Upload, correlation_id: str, min_score: float
) -> CitationCheck:
    async with _read_in_scratch(context, upload, correlation_id) as (scratch, document):
        profile = await citation_check.read_profile(scratch, document.paper_id or "")
        records = await scratch.graph.rows(QUERIES["draft_records"], source_id=document.id)
    if profile is None:
        raise Problem(422, "not_a_paper", "The file has neither an abstract nor a reference list.")
    return await citation_check.check_citations(library, await _in_library_ids(library, profile, records), min_score)


async def _in_library_ids(library: Workspace, draft: CitationProfile, records: list[Row]) -> CitationProfile:
    matches = await library.graph.rows(QUERIES["match_records"], records=[row["record"] for row in records])
    papers = {
        row["paper_id"]: found for row, match in zip(records, matches, strict=True) if (found := _paper(row, match))
    }
    # An earlier version of the draft may be in the library, and is not missing from it.
    own_id = papers.get(draft.paper_id, draft.paper_id)
    datasets = await _entities(library, {*draft.datasets, *(result.dataset for result in draft.results)}, "Dataset")
    metrics = await _entities(library, {result.metric for result in draft.results if result.metric}, "Metric")
    results = [
        _moved(result, own_id, datasets[result.dataset], metrics)
        for result in draft.results
        if result.dataset in datasets
    ]
    changes = {
        "paper_id": own_id,
        "is_draft": True,
        "cited_ids": {papers[each] for each in draft.cited_ids if each in papers},
        "datasets": [datasets[each].ref for each in draft.datasets if each in datasets],
        "sentences": [(papers[cited], text) for cited, text in draft.sentences if cited in papers],
        "results": results,
    }
    return draft.model_copy(update=changes)


def _paper(row: Row, match: Row) -> str | None:
    tests = (are_versions,) if row["is_header"] else (are_spellings, may_be_retitled)
    loosely = (h["paper_id"] for test in tests for h in match["same_author"] if test(_work(row["record"]), _work(h)))
    return next(iter(match["paper_ids"]), None) or next(loosely, None)


def _work(record: Row) -> Publication:
    return Publication(record["title"] or "", tuple(record["family_names"]), record["year"], record["abstract"] or "")


async def _entities(library: Workspace, refs: set[EntityRef], entity_type: EntityType) -> dict[EntityRef, Entity]:
    found = {ref: await find_entities(library.graph, ref.name, entity_type) for ref in refs}
    return {ref: entities[0] for ref, entities in found.items() if entities}


def _moved(result: ResolvedResult, paper_id: str, dataset: Entity, metrics: dict[EntityRef, Entity]) -> ResolvedResult:
    metric = metrics[result.metric].ref if result.metric and result.metric in metrics else result.metric
    ids = {"paper_id": paper_id, "dataset": dataset.ref, "family_key": dataset.family_key, "metric": metric}
    return result.model_copy(update=ids | {"date": DRAFT_DATE})


@asynccontextmanager
async def _read_in_scratch(
    context: Context, upload: Upload, request_id: str
) -> AsyncIterator[tuple[Workspace, Document]]:
    stores = context.stores
    scratch = stores.workspace(f"scratch-{uuid.uuid4().hex}")
    await scratch.graph.rows(QUERIES["create_scratch"], lifetime_ms=LIFETIME_SECONDS * 1000)
    try:
        document, _ = await Intake(scratch, context, request_id).accept(upload)
        yield scratch, await _finished(context, scratch, document.id)
    finally:
        await _erase(stores, scratch.name, request_id)


async def _finished(context: Context, scratch: Workspace, document_id: str) -> Document:
    document = await wait_for_jobs(
        context,
        scratch,
        [document_id],
        read=lambda: read_document(scratch, document_id),
        until=lambda document: document.paused or document.status not in UNFINISHED,
        seconds=READ_SECONDS,
    )
    if document.status == "failed" and document.error:
        raise Problem(422, document.error.code, document.error.message)
    if document.paused:
        raise Problem(503, document.paused.code, document.paused.message, RETRY_AFTER)
    if document.status in UNFINISHED:
        late = "before the server began to stop" if context.closing.is_set() else f"within {READ_SECONDS} seconds"
        raise Problem(503, "pipeline_busy", f"The file was not read {late}.", RETRY_AFTER)
    return document


async def _erase(stores: Stores, name: str, correlation_id: str) -> None:
    """What an outage leaves is erased later, as abandoned."""
    with suppress(StoreDown, Problem):
        await announce(stores.queue, await begin_erasure(stores.workspace(name), correlation_id))


async def erase_abandoned(stores: Stores) -> None:
    """Runs until it is cancelled."""
    while True:
        with suppress(StoreDown):
            for row in await stores.graph.rows(QUERIES["list_abandoned"]):
                await _erase(stores, row["name"], "abandoned")
        honour_cancellation()
        await asyncio.sleep(LIFETIME_SECONDS)
