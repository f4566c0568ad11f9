"""Leaderboards, which are computed from the results each time that they are needed."""
