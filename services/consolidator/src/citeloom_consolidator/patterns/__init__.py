"""What recurs among the episodes of a user, and what lasts across that."""
