"""Finds what one source says, looking at that source alone."""
