"""Loading a gold graph into a workspace, to try the analyses with no parser, linker or critic."""
