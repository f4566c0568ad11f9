"""How the claims of two papers bear on each other."""
