"""A workspace as one archive. docs/backup.md gives the format."""
