"""Communities: groups of sources and of what they share, kept current as the graph changes."""
