"""The local index reads compressed copies of a large selection, and must find what a full reading does."""

import asyncio
import multiprocessing
import os
import signal

import numpy as np
import pytest
import qdrant_edge

from citeloom_common.embedding.lengths import normalised
from citeloom_common.embedding.sparse import passage_vector
from citeloom_common.vectors.index import Payload, Point, Probe, Selection
from citeloom_vectors import edge

LAB, POINTS, DIMENSIONS, HITS = Selection(workspace="lab"), 600, 384, 5


@pytest.fixture(autouse=True)
def every_selection_is_large(monkeypatch):
    monkeypatch.setattr(edge, "COMPRESSED_FROM", 1)


def vectors(seed):
    return normalised(np.random.default_rng(seed).normal(size=(POINTS, DIMENSIONS)))


def points(seed):
    payloads = (Payload(workspace="lab", source_id=f"{n}", chunk_id=f"{n}", generation=1) for n in range(POINTS))
    return [
        Point(payload=payload, dense=dense, sparse=passage_vector("heron"))
        for payload, dense in zip(payloads, vectors(seed).tolist(), strict=True)
    ]


async def assert_found_exactly(folder, seed):
    backend, queries = edge.EdgeBackend(folder), vectors(0)[:20]
    probes = [Probe(source_id="other", dense=query) for query in queries.tolist()]
    near = await backend.neighbours("birds", LAB, probes, HITS, 0)
    for probe, neighbours, scores in zip(probes, near, queries @ vectors(seed).T, strict=True):
        best = np.argsort(-scores)[:HITS]
        for hits in (neighbours, await backend.search("birds", LAB, probe.dense, HITS)):
            assert [int(hit.payload.chunk_id) for hit in hits] == best.tolist()
            assert [hit.score for hit in hits] == pytest.approx(scores[best], abs=1e-5)
    await backend.close()


def write_and_die(folder):
    async def write():
        backend = edge.EdgeBackend(folder)
        await backend.create("birds", DIMENSIONS)
        await backend.upsert("birds", points(1)[: POINTS // 2])
        backend.flush()
        await backend.upsert("birds", points(2))
        os.kill(os.getpid(), signal.SIGKILL)

    asyncio.run(write())


async def test_the_copies_follow_new_and_replaced_vectors_through_a_kill(tmp_path):
    writer = multiprocessing.get_context("spawn").Process(target=write_and_die, args=[tmp_path])
    writer.start()
    writer.join()

    assert writer.exitcode == -signal.SIGKILL
    assert list(tmp_path.rglob("quantized*"))
    await assert_found_exactly(tmp_path, 2)


async def test_a_collection_that_an_earlier_release_made_without_copies_is_still_searched(tmp_path, monkeypatch):
    monkeypatch.setattr(qdrant_edge, "TurboQuantQuantizationConfig", lambda **_: None)
    backend = edge.EdgeBackend(tmp_path)
    await backend.create("birds", DIMENSIONS)
    await backend.upsert("birds", points(1))
    await backend.close()

    assert not list(tmp_path.rglob("quantized*"))
    await assert_found_exactly(tmp_path, 1)
