"""The REST API: uploads, status, search and the graph."""
