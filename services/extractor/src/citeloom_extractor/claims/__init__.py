"""The main findings of a paper, in its own sentences."""
