"""Uploading, following, retrying and deleting documents."""
