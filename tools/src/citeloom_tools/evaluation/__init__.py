"""Scoring a workspace against a gold graph."""
