"""Erasing sources and workspaces from every store."""
