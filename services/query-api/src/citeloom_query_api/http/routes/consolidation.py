"""Routes for what the consolidator has made of memory, and for its cycles."""

from typing import Annotated

from fastapi import APIRouter, Depends, Path, Response

from citeloom_common.records.schedule import CycleRun
from citeloom_domain.fields import MAX_NAME_LENGTH
from citeloom_domain.memory import keys
from citeloom_domain.memory.goals import decay_horizon
from citeloom_domain.memory.summaries import Summary
from citeloom_query_api.base.paging import Page
from citeloom_query_api.base.problems import not_found
from citeloom_query_api.http.access.callers import Readable, Writable
from citeloom_query_api.http.dependencies import InQuery, Ready, Whose, WhoseOrShared
from citeloom_query_api.memory.consolidation import archive, cycles, goals, sessions, summaries
from citeloom_query_api.memory.consolidation.associations import Association, AssociationFilter, read_associations
from citeloom_query_api.memory.consolidation.metrics import Metrics, read_metrics
from citeloom_query_api.memory.consolidation.working_memory import WorkingMemory, read_working
from citeloom_query_api.memory.facts import require_visible

FINISHED = {"model": CycleRun, "description": "It has finished"}
router = APIRouter(tags=["consolidation"])


def _status_of(run: CycleRun) -> int:
    return 200 if run.finished_at else 202


@router.get("/memory/working")
async def get_working_memory(handle: Readable, context: Ready, wanted: InQuery[sessions.OfSession]) -> WorkingMemory:
    """The entities and concepts that are in focus now."""
    user = keys.user_key(wanted.user_id)
    return await read_working(handle.graph, user, context.clock(), context.settings, wanted.session_id)


@router.get("/memory/sessions")
async def list_memory_sessions(
    handle: Readable, wanted: InQuery[sessions.MemorySessionFilter]
) -> Page[sessions.MemorySession]:
    """The one with the latest turn first."""
    return await sessions.read_sessions(handle.graph, wanted)


@router.post("/memory/sessions/{session_id:path}/end", status_code=202, responses={200: FINISHED})
async def end_memory_session(
    handle: Writable,
    context: Ready,
    session_id: Annotated[str, Path(max_length=MAX_NAME_LENGTH)],
    whose: Whose,
    response: Response,
    wanted: sessions.SessionEnd | None = None,
) -> CycleRun:
    """Runs the session's cycle now. For a session that has ended, that does nothing."""
    run = await sessions.end_session(context, handle, whose.user_id, session_id, wanted or sessions.SessionEnd())
    response.status_code = _status_of(run)
    return run


@router.get("/memory/syntheses")
async def list_syntheses(handle: Readable, wanted: InQuery[sessions.SynthesisFilter]) -> Page[sessions.Synthesis]:
    """The latest first."""
    return await sessions.read_syntheses(handle.graph, wanted)


async def _own(intent_id: str, whose: Whose) -> str:
    if not intent_id.startswith(f"intent_{keys.user_key(whose.user_id)}_"):
        raise not_found("intent")
    return intent_id


IntentId = Annotated[str, Depends(_own)]


@router.get("/memory/intents")
async def list_intents(
    handle: Readable, context: Ready, wanted: InQuery[goals.IntentFilter]
) -> Page[goals.MemoryIntent]:
    """The most recently touched first."""
    return await goals.read_intents(handle.graph, wanted, decay_horizon(context.settings, context.clock()))


@router.patch("/memory/intents/{intent_id}")
async def change_intent(
    handle: Writable, context: Ready, own_id: IntentId, whose: Whose, wanted: goals.IntentChange
) -> goals.MemoryIntent:
    """It counts as a touch, and a later message can change it again."""
    return await goals.change_intent(context, handle.graph, whose.user_id, own_id, wanted)


@router.delete("/memory/intents/{intent_id}", status_code=204, response_class=Response)
async def delete_intent(handle: Writable, own_id: IntentId) -> None:
    """Its episodes stay."""
    await goals.delete_intent(handle.graph, own_id)


@router.get("/communities")
async def list_communities(handle: Readable, wanted: InQuery[summaries.CommunityFilter]) -> Page[summaries.Community]:
    """One user's, or without a `user_id` the library's. The largest first."""
    return await summaries.read_communities(handle.graph, wanted)


@router.get("/communities/{community_id}")
async def get_community(
    handle: Readable, community_id: str, wanted: InQuery[summaries.OwnerPage]
) -> summaries.CommunityInFull:
    return await summaries.read_community(handle.graph, community_id, wanted)


@router.get("/summaries")
async def list_summaries(handle: Readable, wanted: InQuery[summaries.SummaryFilter]) -> Page[Summary]:
    """One user's, or without a `user_id` the library's."""
    return await summaries.read_summaries(handle.graph, wanted)


@router.get("/summaries/{summary_id}")
async def get_summary(handle: Readable, summary_id: str, whose: WhoseOrShared) -> Summary:
    return await summaries.read_summary(handle.graph, summary_id, whose.user_id)


@router.post("/cycles", status_code=202, responses={200: FINISHED})
async def run_cycle(handle: Writable, context: Ready, wanted: cycles.NewCycle, response: Response) -> CycleRun:
    """Beside the scheduled ones, which still run when they are due."""
    run = await cycles.start_cycle(
        context, handle, wanted.user_id, wanted.kind, dry_run=wanted.dry_run, wait=wanted.wait
    )
    response.status_code = _status_of(run)
    return run


@router.get("/cycles")
async def list_cycles(handle: Readable, wanted: InQuery[cycles.CycleFilter]) -> Page[CycleRun]:
    """One user's or the library's, the newest first."""
    return await cycles.read_runs(handle.graph, wanted)


@router.get("/cycles/{run_id}")
async def get_cycle(handle: Readable, run_id: str, whose: InQuery[cycles.OfCycleOwner]) -> CycleRun:
    require_visible(run_id, "cycle", whose.user_id, "cycle")
    return await cycles.read_run(handle.graph, run_id)


@router.get("/memory/associations")
async def list_associations(handle: Readable, wanted: InQuery[AssociationFilter]) -> Page[Association]:
    return await read_associations(handle.graph, wanted)


@router.get("/memory/archive")
async def list_archive(handle: Readable, wanted: InQuery[archive.ArchiveFilter]) -> Page[archive.Archived]:
    """By run."""
    return await archive.read_archive(handle.graph, wanted)


@router.post("/memory/archive/restore")
async def restore_archived(
    handle: Writable, context: Ready, whose: Whose, wanted: archive.RestoreRequest
) -> archive.Restored:
    """What is restored is not archived again for `episodic_days`."""
    return await archive.restore(handle.graph, whose.user_id, wanted, context.clock())


@router.get("/memory/metrics")
async def get_memory_metrics(handle: Readable, whose: Whose) -> Metrics:
    """They are graph statistics, and do not measure consciousness."""
    return await read_metrics(handle.graph, whose.user_id)
