"""Answering a question with facts from the graph, each with its evidence."""
