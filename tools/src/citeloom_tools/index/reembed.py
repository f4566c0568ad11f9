"""Changes the embedding model: fills a spare collection beside the one in use, and switches when it is complete.

Its progress is kept in the fingerprint and in the spare itself, so it can be stopped at any moment and run again.
"""

import asyncio
from contextlib import aclosing, suppress
from dataclasses import dataclass

from citeloom_common.embedding import dense
from citeloom_common.embedding.dense import Embedder, EmbeddingChanged
from citeloom_common.graph.store import queries_beside
from citeloom_common.jobs.job import ROUTES
from citeloom_common.settings import Settings
from citeloom_common.stores import Stores
from citeloom_common.vectors.store import FINGERPRINT_SECONDS, ModelFingerprint
from citeloom_domain.errors import CiteloomError
from citeloom_tools.index.repair import Progress, Repair

QUERIES = queries_beside(__file__)
# Each pass indexes what was added during the one before. A busy install always has more, which the pass after the
# switch indexes.
MAX_PASSES = 4
INDEXING_TOPICS = [topic.value for topic, route in ROUTES.items() if route.stage in ("parser", "linker")]
# The longest wait for running jobs. It is bounded because a dead worker's job also looks as if it were running.
RUNNING_JOB_SECONDS = 120.0
POLL_SECONDS = 0.5


@dataclass
class ReembedOutcome:
    model: str
    embedded: int = 0
    changed: bool = False


async def switch_model(stores: Stores, settings: Settings, progress: Progress | None = None) -> ReembedOutcome:
    """Move the index to the model that the settings name."""
    async with aclosing(await dense.open_embedder(settings)) as embedder:
        outcome = ReembedOutcome(embedder.model)

        async def run_pass(fingerprint: ModelFingerprint) -> bool:
            repair = Repair(stores, fingerprint, embedder, settings.concept_phrase_weight, progress=progress)
            counts = await repair.run()
            outcome.embedded += counts.added
            return counts.changes > 0

        if not await _is_in_use(stores, embedder):
            target = await _begin(stores, await dense.fingerprint_of(embedder))
            for _ in range(MAX_PASSES):
                if not await run_pass(target):
                    break
            await _switch(stores, embedder, target)
        elif filling := await unfinished_target(stores):
            raise CiteloomError(
                f"The index has {embedder.model} already, and a re-embed to {filling.model} is unfinished. Run this "
                "with that model's settings to finish it, or with --cancel to give it up.",
                code="reembed_unfinished",
            )
        fingerprint = await dense.verify_embedder(embedder, stores.vectors)
        if fingerprint.spare and not await unfinished_target(stores):
            await _await_old_writers(stores)
            # A slower writer now fails and starts its stage again, or has only its nodes left to write.
            await stores.vectors.backend.drop(fingerprint.spare)
            await _await_old_writers(stores)
            await run_pass(fingerprint)
            await _drop_spare(stores, fingerprint.spare)
            outcome.changed = True
        return outcome


async def cancel_reembed(stores: Stores) -> ModelFingerprint | None:
    """Give up an unfinished re-embed, and return what it was filling."""
    if target := await unfinished_target(stores):
        await _drop_spare(stores, target.collection)
    elif (fingerprint := await stores.vectors.read_fingerprint()) and fingerprint.spare:
        message = (
            f"The index has already switched to {fingerprint.model}. Run `citeloom reembed` with that model to finish."
        )
        raise CiteloomError(message, code="reembed_unfinished")
    return target


async def unfinished_target(stores: Stores) -> ModelFingerprint | None:
    row = await stores.graph.first(QUERIES["read_spare"])
    return ModelFingerprint.model_validate(row) if row and row["probe"] else None


async def _is_in_use(stores: Stores, embedder: Embedder) -> bool:
    try:
        await dense.verify_embedder(embedder, stores.vectors)
    except EmbeddingChanged:
        return False
    return True


async def _begin(stores: Stores, wanted: ModelFingerprint) -> ModelFingerprint:
    """The spare collection for this model: an interrupted run's if there is one. Any other spare is dropped."""
    spare = await stores.graph.first(QUERIES["read_spare"])
    if spare and not (spare["probe"] and dense.same_space(ModelFingerprint.model_validate(spare), wanted)):
        await _drop_spare(stores, spare["collection"])
    await stores.graph.rows(QUERIES["begin"], collection=wanted.collection, model=wanted.model, probe=wanted.probe)
    target = await unfinished_target(stores)
    if target is None or not dense.same_space(target, wanted):
        raise CiteloomError("Another re-embed is running. Let it end, and try again.", code="reembed_running")
    await stores.vectors.backend.create(target.collection, len(target.probe))
    return target


async def _switch(stores: Stores, embedder: Embedder, target: ModelFingerprint) -> None:
    if not dense.same_space(target, await dense.fingerprint_of(embedder)):
        await _drop_spare(stores, target.collection)
        message = f"{embedder.model} changed its vectors during the re-embed. The index is as it was. Run this again."
        raise CiteloomError(message, code=EmbeddingChanged.code)
    await stores.graph.rows(QUERIES["switch"], collection=target.collection)


async def _await_old_writers(stores: Stores) -> None:
    """Jobs that began before the switch write to the old collection. A pass sees them once their nodes are written."""

    async def running_jobs() -> set[tuple[object, ...]]:
        rows = await stores.graph.read(QUERIES["find_running_jobs"], topics=INDEXING_TOPICS)
        return {tuple(row.values()) for row in rows}

    awaited = await running_jobs()
    await asyncio.sleep(FINGERPRINT_SECONDS)
    with suppress(TimeoutError):
        async with asyncio.timeout(RUNNING_JOB_SECONDS):
            while awaited := awaited & await running_jobs():  # noqa: ASYNC110 (they are other processes)
                await asyncio.sleep(POLL_SECONDS)


async def _drop_spare(stores: Stores, collection: str) -> None:
    if await stores.graph.first(QUERIES["give_up"], collection=collection):
        await stores.vectors.backend.drop(collection)
        await stores.graph.rows(QUERIES["forget_spare"], collection=collection)
