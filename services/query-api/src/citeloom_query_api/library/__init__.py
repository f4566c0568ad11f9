"""A workspace's documents, and the research graph that is built from them."""
