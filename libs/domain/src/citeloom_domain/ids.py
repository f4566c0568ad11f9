"""Deterministic ids. They leave the workspace out, so a library keeps its ids wherever it is loaded."""

import hashlib

WORKSPACE_NAME = r"^[A-Za-z0-9][A-Za-z0-9_-]{0,62}$"
DEFAULT_WORKSPACE = "default"
ID_BYTES = 12
# Starts the id of a job for a batch of episodes.
BATCH_PREFIX = "batch_"


def digest(*parts: object) -> str:
    return hashlib.blake2b("\x1f".join(map(str, parts)).encode(), digest_size=ID_BYTES).hexdigest()


def stable_id(kind: str, *parts: object) -> str:
    """An id that starts with its kind, so that one index can list the nodes of a kind."""
    return f"{kind}_{digest(*parts)}"
