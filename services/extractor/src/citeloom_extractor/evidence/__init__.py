"""Turning one source's extractions into the rows that are stored."""
