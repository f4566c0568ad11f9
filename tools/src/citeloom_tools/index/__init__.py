"""Rebuilding the vector index from Neo4j: after a loss, or for another embedding model."""
