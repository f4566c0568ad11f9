"""Extraction from a document by an LLM, and grounding its replies in the source."""
