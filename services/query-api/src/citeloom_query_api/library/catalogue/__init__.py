"""The user's own catalogue: what a reference manager says of each document, and its collections and tags."""
