"""Reading nodes and edges."""
