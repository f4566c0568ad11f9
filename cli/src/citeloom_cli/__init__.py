"""The citeloom command: arguments and printing. The work is in the launcher, the tools and the client."""
