"""Long-term memory: episodes, facts and entities, and the user's control of them."""
