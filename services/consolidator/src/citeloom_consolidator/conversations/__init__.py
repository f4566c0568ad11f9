"""Conversations: their clusters and syntheses, and the end of a session."""
