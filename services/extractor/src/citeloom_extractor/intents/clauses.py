"""The part of a sentence that bears on one citation."""

from typing import NamedTuple

import regex

from citeloom_extractor.intents.masking import Masked

# What follows one of these is a statement of its own: "We use A [1], whereas B [2] needs labels".
_OPENERS = frozenset({";", "whereas", "while", "although", "though", "because", "since", "but"})
_OWN_WORK = regex.compile(r"\b(?:we|ours?|(?:this|the present) (?:paper|study|article)|in this work)\b")
# Where the caller names no citation, each one is judged, up to this many.
MOST_TARGETS = 8


class Clause(NamedTuple):
    # The words from the start of the clause to the citation, and from there to the end of the sentence.
    before: list[str]
    after: list[str]
    # How many of the words after the citation are still in its clause.
    length_after: int
    # The clause in lower case, less the citation.
    text: str
    # Whether the authors speak of themselves in it.
    is_own_work: bool


def clauses_of(masked: Masked) -> list[Clause]:
    """One for each citation to judge. A sentence with none is read as if one ended it."""
    return [_clause_at(masked.words, target) for target in masked.targets[:MOST_TARGETS] or [len(masked.words)]]


def _clause_at(words: list[str], target: int) -> Clause:
    start = next((index for index in range(target - 1, -1, -1) if words[index].lower() in _OPENERS), 0)
    before, after = words[start:target], words[target + 1 :]
    length_after = next((index for index, word in enumerate(after) if word in _OPENERS), len(after))
    text = " ".join(before + after[:length_after]).lower()
    return Clause(before, after, length_after, text, _OWN_WORK.search(text) is not None)
