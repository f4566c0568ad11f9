"""Sentences, dates, names and identifiers in English text."""
