"""The local vector index: Qdrant Edge, in one process that answers NATS requests."""
