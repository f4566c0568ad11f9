"""Decides which things are the same, and carries out erasure."""
