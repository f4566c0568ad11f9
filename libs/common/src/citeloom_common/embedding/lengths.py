"""Vectors of length one, whose dot product is their cosine."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Float = TypeVar("Float", np.float32, np.float64)
# A shorter one is zero but for rounding, and has no direction to keep.
SHORTEST = 1e-9


def normalised(vectors: NDArray[Float]) -> NDArray[Float]:
    """One vector, or each row of a matrix. A zero vector stays zero."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, SHORTEST), dtype=vectors.dtype)
