"""Keeping keys, passwords, private keys and card numbers out of memory and out of prompts."""
