"""Exporting a workspace to one zip archive, and importing it. `manifest` and `records` define the format."""
