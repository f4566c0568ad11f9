"""Language models at any OpenAI-compatible address: prompts, replies, cache, limits and usage."""
