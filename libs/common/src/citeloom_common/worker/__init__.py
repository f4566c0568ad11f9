"""The worker that every stage runs in: delivery, retries, sweeping and health."""
