"""From what was found in one source to the rows that are stored."""
