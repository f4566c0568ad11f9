"""Neo4j: the record."""
