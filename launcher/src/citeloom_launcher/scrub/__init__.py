"""Writes the local stores anew after an erasure."""
