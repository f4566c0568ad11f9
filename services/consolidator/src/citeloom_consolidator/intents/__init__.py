"""Intents: what a user is trying to do, read from their own messages."""
