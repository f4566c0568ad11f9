"""The critic: what agrees, conflicts or is no longer true, and whether each item's span supports it."""
