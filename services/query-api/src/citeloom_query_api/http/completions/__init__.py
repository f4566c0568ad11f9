"""The OpenAI-compatible routes, which give any client of that API a memory."""
