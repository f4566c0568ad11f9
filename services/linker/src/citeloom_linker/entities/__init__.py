"""One entity for each thing, across sources."""
