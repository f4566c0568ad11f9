"""What an import refuses. `verify` has no store to write to, and an import begins only with what it returns."""

import io
import json
import random
import re
import zipfile

import pytest

from citeloom_common.graph.schema import known_migrations
from citeloom_common.graph.store import read_queries
from citeloom_tools.archive import container, upgrades
from citeloom_tools.archive.manifest import ArchiveRefused
from citeloom_tools.archive.records import INSTALL_LABELS
from citeloom_tools.archive.verifier import verify
from tests.system.backup.archives import FIRST_ARCHIVE, members_of, resealed, zipped

CONTENT = FIRST_ARCHIVE.read_bytes()
MEMBERS = members_of(CONTENT)
FILE = next(name for name in MEMBERS if name.startswith("files/"))
DOCUMENT = FILE.split("/")[1]
NODE = {"id": "note_1", "labels": ["Note"], "properties": {}}
EDGE = {"start": DOCUMENT, "type": "NOTES", "end": DOCUMENT, "properties": {}}
VECTOR = json.loads(MEMBERS["vectors.jsonl"].splitlines()[0])
JOB = {"topic": "pdf.uploaded", "generation": 1, "run": 1, "correlation_id": "c"}
TIME = {"key": "at", "kind": "ZONED DATETIME", "texts": ["2024-02-30T10:00Z"], "is_list": False}


def refusal(content, limit_mb=1):
    with pytest.raises(ArchiveRefused) as raised:
        verify(io.BytesIO(content), limit_mb)
    return raised.value


def adding(member, record):
    line = record if isinstance(record, bytes) else json.dumps(record).encode() + b"\n"
    return resealed(MEMBERS | {f"{member}.jsonl": MEMBERS[f"{member}.jsonl"] + line})


def without(name):
    return {each: content for each, content in MEMBERS.items() if each != name}


CASES = {
    "a PDF": (lambda: b"%PDF-1.7", "foreign", "no zip file"),
    "another zip": (lambda: zipped({"word/document.xml": "<w/>"}), "foreign", "no manifest.json"),
    "another manifest": (lambda: zipped({"manifest.json": '{"name": "app"}'}), "foreign", "another kind"),
    "cut after a Word file": (
        lambda: zipped({FILE: zipped({"word/document.xml": "<w/>"}), "x": "x" * 500}, zipfile.ZIP_STORED)[:-400],
        "truncated",
        "truncated",
    ),
    "newer format": (lambda: zipped({"manifest.json": '{"kind": "citeloom-workspace", "format": 2}'}), "too_new", "2"),
    "newer schema": (lambda: resealed(MEMBERS, schema_version=999), "too_new", "schema_version 999"),
    "newer vectors": (lambda: resealed(MEMBERS, vector_format=9), "too_new", "vector_format 9"),
    "large": (lambda: CONTENT + bytes(2**20), "too_large", "MAX_ARCHIVE_MB"),
    "large unpacked": (lambda: zipped(MEMBERS | {FILE: bytes(2**21)}), "too_large", "MAX_ARCHIVE_MB"),
    "altered file": (lambda: zipped(MEMBERS | {FILE: MEMBERS[FILE][::-1]}), "damaged", f"checksum of {FILE}"),
    "altered manifest": (
        lambda: zipped(MEMBERS | {"manifest.json": MEMBERS["manifest.json"].replace(b"false", b"true")}),
        "damaged",
        "checksum of manifest.json",
    ),
    "lost member": (lambda: zipped(without(FILE)), "damaged", "is missing"),
    "lost with its checksum": (lambda: resealed(without("edges.jsonl")), "damaged", "edges.jsonl is missing"),
    "added member": (lambda: zipped(MEMBERS | {"notes.txt": "Hello"}), "damaged", "not in its manifest"),
    "other method": (lambda: zipped(MEMBERS, zipfile.ZIP_BZIP2), "damaged", "Deflate"),
    "wrong count": (lambda: adding("nodes", NODE), "damaged", "counts"),
    "bad name": (lambda: resealed(MEMBERS, workspace={"name": "a/b"}), "damaged", "workspace.name"),
    "path": (lambda: resealed(MEMBERS | {"files/../other/x": b"x"}), "invalid", "no document's file"),
    "other's file": (
        lambda: adding("nodes", NODE | {"properties": {"file": FILE.removeprefix("files/")}}),
        "invalid",
        "not its document's",
    ),
    **{
        label: (lambda label=label: adding("nodes", NODE | {"labels": [label]}), "invalid", f"{label} belongs")
        for label in ("Install", "ApiKey", "Workspace")
    },
    "label as Cypher": (lambda: adding("nodes", NODE | {"labels": ["A` SET n:`Install"]}), "invalid", "labels"),
    "workspace": (lambda: adding("nodes", NODE | {"properties": {"workspace": "b"}}), "invalid", "set by the import"),
    "id twice": (lambda: adding("nodes", NODE | {"id": DOCUMENT}), "invalid", "one id"),
    "map": (lambda: adding("nodes", NODE | {"properties": {"a": {}}}), "invalid", "a property is"),
    "mixed list": (lambda: adding("nodes", NODE | {"properties": {"a": [1, "b"]}}), "invalid", "a property is"),
    "huge integer": (lambda: adding("nodes", NODE | {"properties": {"a": 2**63}}), "invalid", "64 bits"),
    "no such day": (lambda: adding("nodes", NODE | {"times": [TIME]}), "invalid", "day"),
    "many names": (lambda: adding("nodes", NODE | {"labels": [f"L{n}" for n in range(5001)]}), "invalid", "5000"),
    "unreadable job": (lambda: adding("nodes", NODE | {"labels": ["Job"]}), "invalid", "topic"),
    "job as wildcard": (
        lambda: adding("nodes", {"id": "a.>", "labels": ["Job"], "properties": JOB}),
        "invalid",
        "job's id",
    ),
    "erasing job": (
        lambda: adding("nodes", NODE | {"labels": ["Job"], "properties": JOB | {"topic": "workspace.deleted"}}),
        "invalid",
        "erase the workspace",
    ),
    "stray agenda": (lambda: adding("nodes", NODE | {"labels": ["Agenda"]}), "invalid", "no owner's"),
    "no JSON": (lambda: adding("nodes", b"\xff[\n"), "invalid", "of nodes.jsonl"),
    "open line": (lambda: adding("edges", b"{"), "invalid", "unfinished"),
    "edge out": (lambda: adding("edges", EDGE | {"end": "key_1"}), "invalid", "leads out"),
    "edge's workspace": (lambda: adding("edges", EDGE | {"properties": {"workspace": "b"}}), "invalid", "the import"),
    "vector's scope": (lambda: adding("vectors", VECTOR | {"owner": "../b", "part": "facts"}), "invalid", "owner"),
    "vector's length": (lambda: adding("vectors", VECTOR | {"dense": "AAAAAA=="}), "invalid", "model"),
    "vector's source": (lambda: adding("vectors", VECTOR | {"source_id": "doc_1"}), "invalid", "no source"),
}


@pytest.mark.parametrize("case", CASES)
def test_it_is_refused_with_its_cause(case):
    make, code, cause = CASES[case]
    refused = refusal(make())
    assert (refused.code, cause in refused.message) == (f"archive_{code}", True), refused.message


def test_a_line_past_the_limit_is_not_read(monkeypatch):
    monkeypatch.setattr(container, "LONGEST_LINE", 100)
    assert "a line of nodes.jsonl" in refusal(CONTENT).message


def test_every_truncation_is_known_as_one():
    lengths = [0, 1, 4, len(CONTENT) - 1, *random.Random(1).sample(range(len(CONTENT)), 200)]
    assert {refusal(CONTENT[:length]).code for length in lengths} == {"archive_truncated"}


def test_a_flipped_bit_is_refused_unless_it_changes_no_member():
    generator, refused = random.Random(2), 0
    # Half of them fall in the list of members, whose every field the zip reader interprets.
    listing = range(CONTENT.index(b"PK\x01\x02"), len(CONTENT))
    for position in generator.sample(range(len(CONTENT)), 100) + generator.sample(listing, 100):
        flipped = bytearray(CONTENT)
        flipped[position] ^= 1 << generator.randrange(8)
        try:
            verify(io.BytesIO(flipped), 1)
        except ArchiveRefused:
            refused += 1
        else:
            assert members_of(bytes(flipped)) == MEMBERS
    assert refused > 150


def statements():
    return [
        (version, each.text) for version, path in known_migrations().items() for each in read_queries(path).values()
    ]


def test_every_label_with_a_key_of_its_own_is_kept_from_archives():
    keyed = {label for _, text in statements() for label in re.findall(r"CONSTRAINT .* FOR \(\w+:(\w+)\)", text)}
    assert keyed - INSTALL_LABELS == {"Item"}


def test_every_migration_that_changes_data_has_an_upgrade_for_older_archives():
    structure = re.compile(r"^((CREATE|DROP) (\w+ )?(INDEX|CONSTRAINT)|CALL db.awaitIndexes)", re.MULTILINE)
    changing = {version for version, text in statements() if not structure.search(text)}
    upgraded = {upgrades.version_of(each) for each in upgrades.QUERIES.values() if "$workspace" in each.text}

    # No archive is older than version 5.
    assert (changing - upgraded, min(upgraded)) == ({1, 5}, 6)
    assert [name for name, each in upgrades.QUERIES.items() if "$workspace" not in each.text] == []
