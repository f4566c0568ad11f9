"""Long-term memory: episodes, what they assert, and the facts that follow."""
