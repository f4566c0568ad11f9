"""The commands, by subject. Each imports what is slow to load only when it runs."""
