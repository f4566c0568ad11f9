"""The named things and key phrases of one source, and where each occurs."""
