"""The lookups that turn the graph into sentences, one for each question type."""
