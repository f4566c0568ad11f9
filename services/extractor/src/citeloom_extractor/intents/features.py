"""What the linear model sees of a citation. The training script calls the same code."""

from itertools import pairwise

from citeloom_extractor.intents.clauses import Clause
from citeloom_extractor.intents.masking import OTHER, TARGET

NEAR_WORDS = 5
# A prefix stands in for a stem, so that "compare" and "compared" are one word.
STEM_CHARS = 6


def features_of(clause: Clause) -> set[str]:
    before = _stems(clause.before, opens_sentence=True)
    after = _stems(clause.after[: clause.length_after], opens_sentence=False)
    words = ["^", *before, TARGET, *after]
    return {
        *words,
        *(f"{first} {second}" for first, second in pairwise(words)),
        *(f"<{word}" for word in before[-NEAR_WORDS:]),
        *(f">{word}" for word in after[:NEAR_WORDS]),
        "=own" if clause.is_own_work else "=other",
    }


def _stems(words: list[str], *, opens_sentence: bool) -> list[str]:
    """Names are left out, so that the model learns how things are cited and not which things are."""
    return [
        word.lower()[:STEM_CHARS]
        for index, word in enumerate(words)
        if word not in (OTHER, TARGET) and (not word[0].isupper() or (opens_sentence and index == 0))
    ]
