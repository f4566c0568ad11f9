"""The three cycles: when each is due, and their log."""
