"""Makes a workspace of an archive that has been verified."""

from collections.abc import Iterable, Iterator
from contextlib import aclosing, suppress
from itertools import groupby, islice
from typing import Literal

from neo4j.exceptions import ClientError
from pydantic import BaseModel

from citeloom_common.embedding.dense import open_embedder, same_space, verify_embedder
from citeloom_common.errors import StoreDown, Superseded
from citeloom_common.graph.store import Row
from citeloom_common.jobs.job import Cause
from citeloom_common.settings import MEGABYTE, Settings
from citeloom_common.stores import Stores
from citeloom_common.vectors.store import VECTOR_FORMAT, ModelFingerprint
from citeloom_domain.errors import CiteloomError
from citeloom_tools.archive.container import Archive
from citeloom_tools.archive.manifest import EDGES, NODES, VECTORS, ArchiveCounts, Manifest
from citeloom_tools.archive.records import EdgeRecord, NodeRecord, VectorRecord, rename_in_answer
from citeloom_tools.archive.staging import QUERIES, Staging
from citeloom_tools.archive.upgrades import upgrade
from citeloom_tools.index.repair import reconcile

ROWS_PER_WRITE, BYTES_PER_WRITE = 1000, 2 * MEGABYTE
# A vector is four times as long in a NATS message, which may not pass 1 MiB.
VECTOR_BYTES_PER_WRITE = 128 * 1024


class ImportReport(BaseModel):
    workspace: str
    checksum: str
    # `unchanged` if this archive had been imported there before.
    outcome: Literal["imported", "resumed", "unchanged"]
    counts: ArchiveCounts
    vectors_copied: int = 0
    vectors_embedded: int = 0
    warnings: list[str] = []


async def import_archive(stores: Stores, settings: Settings, archive: Archive, name: str | None = None) -> ImportReport:
    manifest = archive.manifest
    staging = Staging(stores.workspace(name or manifest.workspace.name))
    report = ImportReport(
        workspace=staging.workspace.name, checksum=archive.checksum, outcome="unchanged", counts=manifest.counts
    )
    written = await staging.claim(archive)
    if written is None:
        return report
    report.outcome = "resumed" if written else "imported"
    try:
        await _load_graph_and_files(staging, archive, written)
        await upgrade(staging, manifest.schema_version)
        # With no model, the workspace has never been indexed.
        if manifest.embedding:
            await _restore_vectors(stores, settings, staging, archive, report)
        events = await staging.open(manifest.workspace)
    except Superseded:
        raise
    except (CiteloomError, ClientError) as error:
        cause = Cause.of(error)
        advice = f"The import is unfinished. Run it again to go on, or delete the workspace {report.workspace}."
        raise CiteloomError(f"{cause.message} {advice}", code=cause.code) from error
    # The jobs are stored, so the sweeper sends their messages if we cannot.
    with suppress(StoreDown):
        for event in events:
            await stores.queue.publish_if_absent(event)
    return report


async def _load_graph_and_files(staging: Staging, archive: Archive, written: int) -> None:
    counts = archive.manifest.counts
    for nodes in _unwritten(archive, NODES, NodeRecord, written):
        rows = [rename_in_answer(node, None, staging.workspace.name) for node in nodes]
        await staging.write(QUERIES["write_nodes"], len(rows), rows=rows)
    for rows in _unwritten(archive, EDGES, EdgeRecord, written - counts.nodes):
        await staging.write(QUERIES["write_edges"], len(rows), rows=rows)
    # As in an upload, a file is stored under a new name and then pointed at. Only a crash leaves a stray file.
    for name in archive.file_names[max(0, written - counts.nodes - counts.edges) :]:
        document_id = name.partition("/")[0]
        with archive.open_file(name) as content:
            stored = await staging.workspace.files.put(document_id, content)
        await staging.write(QUERIES["point_at_file"], 1, id=document_id, archived=name, stored=stored)


def _unwritten(archive: Archive, member: str, kind: type[NodeRecord | EdgeRecord], written: int) -> Iterator[list[Row]]:
    for lines in _in_batches(islice(archive.lines(member), max(0, written), None), BYTES_PER_WRITE):
        yield [kind.model_validate_json(line).model_dump() for line in lines]


async def _restore_vectors(
    stores: Stores, settings: Settings, staging: Staging, archive: Archive, report: ImportReport
) -> None:
    """Copies the archive's vectors if they are of the index's model, and embeds whatever is then missing."""
    fingerprint, embedder_error = await _index_fingerprint(stores, settings, archive.manifest)
    if _has_same_model(archive.manifest, fingerprint):
        await stores.vectors.open_for_writing(fingerprint)
        await _load_vectors(staging, archive, fingerprint)
        report.vectors_copied = archive.manifest.counts.vectors
    if embedder_error:
        report.warnings.append(
            f"The vectors were not checked against the graph. Run `citeloom reconcile`. {embedder_error}"
        )
    else:
        report.vectors_embedded = (await reconcile(stores, settings, workspace=report.workspace)).added


async def _index_fingerprint(
    stores: Stores, settings: Settings, manifest: Manifest
) -> tuple[ModelFingerprint, str | None]:
    """Also returns the error of the install's embedder, if it failed but the archive's vectors can be used.

    An empty index takes the install's model and not the archive's, or every later upload would be paused.
    """
    try:
        async with aclosing(await open_embedder(settings)) as embedder:
            return await verify_embedder(embedder, stores.vectors), None
    except CiteloomError as error:
        if manifest.embedding and _has_same_model(
            manifest, fingerprint := await stores.vectors.claim(manifest.embedding.as_fingerprint())
        ):
            return fingerprint, error.message
        raise


def _has_same_model(manifest: Manifest, fingerprint: ModelFingerprint) -> bool:
    embedding = manifest.embedding
    return bool(
        embedding and manifest.vector_format == VECTOR_FORMAT and same_space(embedding.as_fingerprint(), fingerprint)
    )


async def _load_vectors(staging: Staging, archive: Archive, fingerprint: ModelFingerprint) -> None:
    for lines in _in_batches(archive.lines(VECTORS), VECTOR_BYTES_PER_WRITE):
        scopes = []
        for place, vectors in groupby(
            map(VectorRecord.model_validate_json, lines), lambda each: (each.owner, each.part)
        ):
            scopes.append(scope := staging.workspace.vectors.of_part(*place))
            await scope.upsert(fingerprint, [vector.as_point(scope) for vector in vectors])
        # An erasure that came meanwhile may have deleted its vectors before these were written.
        if await staging.is_deleted():
            for scope in scopes:
                await scope.delete(up_to_generation=archive.manifest.workspace.generation)
            raise Superseded("The workspace was deleted during the import.")


def _in_batches(lines: Iterable[bytes], max_bytes: int) -> Iterator[list[bytes]]:
    batch: list[bytes] = []
    size = 0
    for line in lines:
        if batch and (len(batch) == ROWS_PER_WRITE or size + len(line) > max_bytes):
            yield batch
            batch, size = [], 0
        batch.append(line)
        size += len(line)
    if batch:
        yield batch
