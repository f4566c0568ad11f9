"""Bi-temporal facts: what was true when, computed from the assertions."""
