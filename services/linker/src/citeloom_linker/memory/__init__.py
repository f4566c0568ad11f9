"""The entities of a user's memory, and the slots of its assertions."""
