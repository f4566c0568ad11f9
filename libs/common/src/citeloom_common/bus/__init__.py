"""NATS JetStream: the work queue and the file store."""
