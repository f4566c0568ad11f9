"""The part of a sentence that bears on one citation."""

from typing import NamedTuple

from citeloom_extractor.intents.masking import Masked

# What follows one of these is a statement of its own: "We use A [1], whereas B [2] needs labels".
_OPENERS = frozenset({";", "whereas", "while", "although", "though", "because", "since", "but"})


class Clause(NamedTuple):
    """The words on each side of the citation."""

    before: list[str]
    after: list[str]


def clause_at(masked: Masked, target: int) -> Clause:
    words = masked.words
    start = next((index for index in range(target - 1, -1, -1) if words[index].lower() in _OPENERS), 0)
    end = next((index for index in range(target + 1, len(words)) if words[index] in _OPENERS), len(words))
    return Clause(words[start:target], words[target + 1 : end])


def clauses_of(masked: Masked) -> list[Clause]:
    """One for each citation to judge. A sentence with none is read as if one ended it."""
    return [clause_at(masked, target) for target in masked.targets] or [Clause(masked.words, [])]
