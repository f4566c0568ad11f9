"""Turns files into text, chunks and vectors."""
