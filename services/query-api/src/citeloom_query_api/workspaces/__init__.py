"""Creating and erasing workspaces, and the state of their work."""
