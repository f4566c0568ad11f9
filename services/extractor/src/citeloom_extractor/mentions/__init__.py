"""The names and key phrases of one source, and where each occurs."""
