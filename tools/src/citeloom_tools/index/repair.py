"""Makes a collection agree with Neo4j, while the services go on writing to both.

A stage writes a point before its node. So this reads the index first, then checks for open jobs, and reads Neo4j last.
A point that then has neither a node nor an open job is stale, and not work in progress.
"""

from collections.abc import Callable, Sequence
from contextlib import aclosing
from dataclasses import dataclass

from citeloom_common.embedding.dense import TEXTS_PER_BATCH, Embedder, open_embedder, verify_embedder
from citeloom_common.embedding.indexing import PointSpec
from citeloom_common.graph.store import queries_beside
from citeloom_common.records.projection import blend
from citeloom_common.settings import Settings
from citeloom_common.stores import Stores, Workspace
from citeloom_common.vectors.index import Payload, read_payloads
from citeloom_common.vectors.store import ModelFingerprint
from citeloom_domain.errors import CiteloomError
from citeloom_domain.grouping import batches, grouped_by
from citeloom_domain.ids import BATCH_PREFIX
from citeloom_tools.index.sources import DOCUMENTS, Part, SourceBatch, sources_of

QUERIES = queries_beside(__file__)
# A batch is checked again after a repair, since its sources may have been changed or erased meanwhile.
MAX_CHECKS = 3
# These points carry the generation of whichever job wrote them, which Neo4j does not keep.
ANY_GENERATION = ("facts", "things")


@dataclass
class RepairCounts:
    sources: int = 0
    added: int = 0
    removed: int = 0

    @property
    def changes(self) -> int:
        return self.added + self.removed


Progress = Callable[[RepairCounts], None]


async def reconcile(
    stores: Stores,
    settings: Settings,
    *,
    workspace: str | None = None,
    dry_run: bool = False,
    progress: Progress | None = None,
) -> RepairCounts:
    """Embed what the index lacks, and remove the points that have no node."""
    async with aclosing(await open_embedder(settings)) as embedder:
        fingerprint = await verify_embedder(embedder, stores.vectors)
        if not dry_run:
            await stores.vectors.open_for_writing(fingerprint)
        repair = Repair(stores, fingerprint, embedder, settings.concept_phrase_weight, dry_run, progress)
        return await repair.run(workspace)


@dataclass(frozen=True)
class Repair:
    stores: Stores
    # Of the collection to repair, which need not be the one in use.
    fingerprint: ModelFingerprint
    embedder: Embedder
    phrase_weight: float
    dry_run: bool = False
    progress: Progress | None = None

    async def run(self, only: str | None = None) -> RepairCounts:
        names = [row["name"] for row in await self.stores.graph.read(QUERIES["list_workspaces"])]
        if only is not None and only not in names:
            raise CiteloomError(f"There is no workspace {only}.", code="workspace_not_found")
        counts = RepairCounts(removed=await self._remove_orphans(only))
        for workspace in map(self.stores.workspace, [only] if only else names):
            async for sources in sources_of(workspace.graph):
                for _ in range(MAX_CHECKS):
                    if not await self._repair_batch(workspace, sources, counts) or self.dry_run:
                        break
                counts.sources += len(sources.ids)
                if self.progress:
                    self.progress(counts)
        return counts

    async def _remove_orphans(self, only: str | None) -> int:
        """Points whose source, or whole workspace, is gone."""
        removed = 0
        async for page in read_payloads(self.stores.vectors.backend, self.fingerprint.collection, None):
            by_workspace = grouped_by(page, lambda payload: payload.workspace.partition("/")[0])
            for name in by_workspace.keys() & {only} if only else by_workspace:
                ids = sorted({payload.source_id for payload in by_workspace[name]})
                present = set((await self.stores.graph.within(name).one(QUERIES["find_present"], ids=ids))["ids"])
                removed += await self._remove([each for each in by_workspace[name] if each.source_id not in present])
        return removed

    async def _repair_batch(self, workspace: Workspace, sources: SourceBatch, counts: RepairCounts) -> bool:
        """Returns whether any point was missing or stale."""
        stored = {
            part: await workspace.vectors.of_part(sources.owner, part).payloads(
                self.fingerprint, source_ids=sources.ids
            )
            for part in sources.kind.parts
        }
        is_busy = await _is_busy(workspace, sources)
        missing, unmatched = _compare(await sources.specs(workspace.graph), stored)
        # An open job may have yet to write a point's node. That cannot be so for a rebuilt point, which has a digest.
        stale = [payload for payload in unmatched if payload.wording or not is_busy]
        counts.removed += await self._remove(stale)
        counts.added += len(missing)
        for part in () if self.dry_run else sources.kind.parts:
            await self._add(workspace, sources, part, [spec for spec in missing if spec.part == part])
        return bool(missing or stale)

    async def _remove(self, payloads: list[Payload]) -> int:
        if payloads and not self.dry_run:
            await self.stores.vectors.backend.remove(self.fingerprint.collection, payloads)
        return len(payloads)

    async def _add(self, workspace: Workspace, sources: SourceBatch, part: Part, specs: Sequence[PointSpec]) -> None:
        vectors = workspace.vectors.of_part(sources.owner, part)
        passages = await self._passage_vectors(workspace, sources) if part == "concepts" and specs else {}
        for batch in batches(specs, TEXTS_PER_BATCH):
            workspace.disk.require_room()
            points = []
            for spec, dense in zip(batch, await self.embedder.embed([each.text for each in batch]), strict=True):
                parents = [passages[each] for each in spec.parent_ids if each in passages]
                mixed = blend(dense, parents, self.phrase_weight) if parents else dense
                points.append(spec.point(vectors, mixed, rebuilt=True))
            await vectors.upsert(self.fingerprint, points)

    async def _passage_vectors(self, workspace: Workspace, sources: SourceBatch) -> dict[str, list[float]]:
        pages = workspace.vectors.of_part(sources.owner, sources.kind.parts[0]).points(
            self.fingerprint, source_ids=sources.ids
        )
        return {point.payload.chunk_id: point.dense async for page in pages for point in page}


async def _is_busy(workspace: Workspace, sources: SourceBatch) -> bool:
    prefixes = sources.ids if sources.kind is DOCUMENTS else [f"{BATCH_PREFIX}{sources.owner}_"]
    return bool(await workspace.graph.read(QUERIES["find_open_job"], prefixes=prefixes))


def _compare(specs: list[PointSpec], stored: dict[Part, list[Payload]]) -> tuple[list[PointSpec], list[Payload]]:
    """The specs that have no current point, and the points that match no spec."""
    wanted = {(spec.part, spec.chunk_id): spec for spec in specs}
    missing, unmatched = dict(wanted), []
    for part, payloads in stored.items():
        for payload in payloads:
            if (spec := wanted.get((part, payload.chunk_id))) and _is_current(spec, payload):
                missing.pop((part, payload.chunk_id), None)
            else:
                unmatched.append(payload)
    return list(missing.values()), unmatched


def _is_current(spec: PointSpec, stored: Payload) -> bool:
    same_generation = spec.part in ANY_GENERATION or stored.generation == spec.generation
    return same_generation and stored.wording in (None, spec.content_digest)
