"""Checks that the configured model is the one that filled the index, so that two spaces never mix."""

import math

from citeloom_common.embedding.dense import Embedder, EmbeddingFailed
from citeloom_common.errors import Paused
from citeloom_common.vectors.store import ModelFingerprint, VectorStore

PROBE_TEXT = "A loom weaves 1,204 threads into one cloth, and each can be traced back to its spool."
# One quantised model differs a little between processors. Two models agree far less than this.
SAME_SPACE_COSINE = 0.98


class EmbeddingChanged(Paused):
    code = "embedding_changed"


async def verify_embedder(embedder: Embedder, vectors: VectorStore, *, urgent: bool = False) -> ModelFingerprint:
    """The index's fingerprint, if this embedder's vectors belong in it. An empty index adopts the embedder."""
    configured = await fingerprint_of(embedder, urgent=urgent)
    stored = await vectors.claim(configured)
    if not same_space(stored, configured):
        replaced = None if stored.used else await vectors.replace_unused(configured)
        if replaced is None:
            raise EmbeddingChanged(_explain(stored, configured))
        stored = replaced
    vectors.verified = stored.collection
    return stored


async def fingerprint_of(embedder: Embedder, *, urgent: bool = False) -> ModelFingerprint:
    """This embedder's fingerprint, with the name of a new collection."""
    try:
        (probe,) = await embedder.embed([PROBE_TEXT], urgent=urgent)
    except EmbeddingFailed as error:
        raise Paused(error.message, code=error.code) from error
    return ModelFingerprint(model=embedder.model, probe=probe)


def same_space(one: ModelFingerprint, other: ModelFingerprint) -> bool:
    stored, probe = one.probe, other.probe
    if len(stored) != len(probe):
        return False
    product = sum(a * b for a, b in zip(stored, probe, strict=True))
    return product >= SAME_SPACE_COSINE * math.hypot(*stored) * math.hypot(*probe)


def _explain(stored: ModelFingerprint, configured: ModelFingerprint) -> str:
    was, now = (f"{fingerprint.model} ({len(fingerprint.probe)} dimensions)" for fingerprint in (stored, configured))
    change = f"{now} now returns different vectors" if was == now else f"the configured model is {now}"
    return (
        f"The index was built with {was}, but {change}. Nothing was dropped: search uses keywords alone, "
        "and new documents wait. To go on with the index as it is, give the services its model "
        "(CITELOOM_EMBEDDING_MODEL) and restart them. To move it to the configured model, run `citeloom reembed`."
    )
