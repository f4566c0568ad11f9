"""Checks what was extracted against its source."""
