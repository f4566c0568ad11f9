"""The library's entities: one for each method, dataset, author or other name, across sources."""
