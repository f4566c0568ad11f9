"""A user's recurring topics (patterns), and the lasting interests and skills among them (traits)."""
