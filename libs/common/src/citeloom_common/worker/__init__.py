"""The frame that every stage runs in."""
