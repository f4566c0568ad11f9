"""Fetches, starts, watches and stops everything that `citeloom serve` runs."""
