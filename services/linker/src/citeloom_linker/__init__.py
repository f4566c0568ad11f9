"""Resolves entities and papers, derives the edges between sources, and carries out erasure."""
