"""Parsing a question: its type, its subjects, and what must be asked back."""
