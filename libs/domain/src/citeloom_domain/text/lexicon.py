"""The word lists of `lexicon.toml`."""

import tomllib
from pathlib import Path

_LISTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))

GRAMMAR_WORDS = frozenset(_LISTS["stop_words"]["grammar"].split())
# They say nothing of what a text is about.
STOP_WORDS = frozenset(word for words in _LISTS["stop_words"].values() for word in words.split())
VAGUE_WORDS = frozenset(_LISTS["summaries"]["vague_words"].split())
# Each entry is a word's forms, its base first.
IRREGULAR_VERBS: list[list[str]] = [entry.split("/") for entry in _LISTS["forms"]["irregular_verbs"].split()]
IRREGULAR_NOUNS: list[list[str]] = [entry.split("/") for entry in _LISTS["forms"]["irregular_nouns"].split()]
