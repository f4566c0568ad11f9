"""Reading workspaces straight from the stores, and archives straight from their zip files."""

import hashlib
import io
import json
import zipfile
from collections import Counter
from pathlib import Path

import pytest

from citeloom_common.clock import system_clock
from citeloom_common.vectors.index import read_points
from citeloom_consolidator.service import open_consolidator
from citeloom_tools.archive.exporter import export_to_file
from citeloom_tools.archive.importer import import_archive
from citeloom_tools.archive.verifier import verify

# Written by the first release that could export, and never written again. It holds two invented notes, with the
# scripted embedder's vectors in 16 dimensions, a renamed entity, and a fact that a later message has ended.
FIRST_ARCHIVE = Path(__file__).with_name("format-1-schema-5.zip")
# Each value with its type, in Neo4j's own words, which the driver would blur.
TYPED = "[key IN keys({0}) | [key, valueType({0}[key]), [each IN [] + {0}[key] | toString(each)]]]"
NODES = f"MATCH (n {{workspace: $name}}) RETURN n.id AS id, labels(n) AS labels, {TYPED.format('n')} AS typed"
EDGES = f"""
    MATCH (n {{workspace: $name}})-[r]->(m)
    RETURN n.id AS start, type(r) AS type, m.id AS end, m.workspace = $name AS is_within, {TYPED.format("r")} AS typed
"""


async def export(system, name, path):
    return await export_to_file(system.stores, system.settings(), name, path)


async def restore(system, path, name=None):
    settings = system.settings()
    with path.open("rb") as source:
        return await import_archive(system.stores, settings, verify(source, settings.max_archive_mb), name)


async def consolidate(system):
    settings = system.settings(consolidation_delay=0, consolidation_share=1)
    async with open_consolidator(settings, system.stores, system_clock) as consolidator:
        await consolidator.catch_up()


async def graph_of(system, name):
    """Every node and edge. A file stands for its bytes, since it is stored under a new name."""

    async def described(typed):
        properties = {key: (kind, tuple(texts)) for key, kind, texts in typed}
        for key in properties.keys() & {"file", "parsed_file"}:
            content = await system.stores.workspace(name).files.read(properties[key][1][0])
            properties[key] = hashlib.sha256(content).hexdigest()
        if properties.get("workspace") == ("STRING NOT NULL", (name,)):
            properties["workspace"] = "its own"
        if "json" in properties:
            properties["json"] = properties["json"][1][0].replace(f'"workspace":"{name}"', "its own")
        if "due_at" in properties:
            properties["due_at"] = "some time"
        return properties

    nodes = {
        row["id"]: await described(row["typed"]) | {":": set(row["labels"])}
        for row in await system.cypher(NODES, name=name)
    }
    edges = Counter()
    for row in await system.cypher(EDGES, name=name):
        assert row["is_within"]
        edges[row["start"], row["type"], row["end"], frozenset((await described(row["typed"])).items())] += 1
    return nodes, edges


async def vectors_of(system, name):
    """Every point of the index that is the workspace's, whatever its scope."""
    fingerprint, found = await system.stores.vectors.read_fingerprint(), {}
    async for page in read_points(system.stores.vectors.backend, fingerprint.collection, None, len(fingerprint.probe)):
        for point in page:
            workspace, _, scope = point.payload.workspace.partition("/")
            if workspace == name:
                found[scope, point.payload.chunk_id, point.payload.generation] = point
    return found


def assert_same_vectors(copies, originals):
    assert copies.keys() == originals.keys()
    for key, copy in copies.items():
        original = originals[key]
        assert copy.payload.model_dump(exclude={"workspace"}) == original.payload.model_dump(exclude={"workspace"})
        assert copy.sparse == original.sparse
        # The index scales each to a length of 1 again.
        assert max(abs(a - b) for a, b in zip(copy.dense, original.dense, strict=True)) == pytest.approx(0, abs=1e-6)


def members_of(content):
    with zipfile.ZipFile(io.BytesIO(content)) as container:
        return {name: container.read(name) for name in container.namelist()}


def zipped(members, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as container:
        for name, content in members.items():
            container.writestr(name, content)
    return packed.getvalue()


def resealed(members, **changes):
    """An archive whose checksums suit whatever its members now hold."""
    listed = {name: content for name, content in members.items() if not name.startswith("manifest.")}
    sums = {name: {"size": len(each), "sha256": hashlib.sha256(each).hexdigest()} for name, each in listed.items()}
    manifest = json.dumps(json.loads(members["manifest.json"]) | {"members": sums} | changes).encode()
    checksum = f"{hashlib.sha256(manifest).hexdigest()}  manifest.json\n"
    return zipped(listed | {"manifest.json": manifest, "manifest.sha256": checksum})
