"""Hybrid search over chunks."""
