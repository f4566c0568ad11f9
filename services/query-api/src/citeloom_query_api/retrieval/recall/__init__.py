"""Recall: what matters for a query, from a user's memory and the library, within a token budget."""
