"""Summaries, in which each sentence points to its sources."""
