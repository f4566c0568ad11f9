"""Retrievers find candidates. The vector index proposes them, and the graph confirms that each is current."""
