"""The name finder: which entities and papers a text names, in the library and in a user's memory."""
