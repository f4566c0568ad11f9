"""Citation intent: why a sentence cites a work."""
