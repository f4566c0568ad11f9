"""Episodes, assertions and facts of a user's memory."""
