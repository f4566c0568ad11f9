"""Rebuilding the vector index from the record: after a loss, and for another embedding model."""
