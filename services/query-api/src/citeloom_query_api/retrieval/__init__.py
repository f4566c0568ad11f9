"""Finding and ranking passages, facts and summaries, for search, recall, Ask and chat."""
