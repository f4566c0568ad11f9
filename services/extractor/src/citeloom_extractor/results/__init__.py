"""One result for each cell of a results table."""
