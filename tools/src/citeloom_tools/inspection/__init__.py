"""Showing what was read from a file, for `citeloom inspect`."""
