"""Parsing a query for recall: its keywords, times, names and embeddings."""
