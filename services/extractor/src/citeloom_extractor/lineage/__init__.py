"""What a paper's methods descend from, what it reproduces, and how its methods work."""
