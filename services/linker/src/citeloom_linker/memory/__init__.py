"""The things that a user's memory speaks of, and the slots of its assertions."""
