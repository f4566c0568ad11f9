"""The citeloom command and the local launcher."""
