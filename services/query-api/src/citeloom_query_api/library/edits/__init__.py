"""The user's merges, splits, names and corrections."""
