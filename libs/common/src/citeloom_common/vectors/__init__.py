"""Qdrant: an index over the graph's chunks, which can be rebuilt from them."""
