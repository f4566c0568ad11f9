"""Taking things away in the formats of other programs."""
