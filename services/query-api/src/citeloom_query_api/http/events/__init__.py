"""Server-sent events on the progress of documents and workspaces."""
