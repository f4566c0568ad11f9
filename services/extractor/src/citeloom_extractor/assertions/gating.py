"""How much a text tells, and how strongly it is felt."""

from collections.abc import Sequence

from citeloom_common.memory.assertions import Assertion, Name
from citeloom_extractor.assertions.lexicon import listed
from citeloom_extractor.assertions.model import Reading, Words

# One assertion weighs more than this, so a text that states a fact is never slight.
SLIGHT = 0.3
ASSERTION_WEIGHT, NAME_WEIGHT, CONTENT_WORD_WEIGHT = 0.45, 0.15, 0.05
FEELING_WEIGHT, MILD_FEELING_WEIGHT, EMPHASIS_WEIGHT = 0.4, 0.12, 0.08

FEELINGS, MILD_FEELINGS, INTENSIFIERS = listed("feelings"), listed("mild_feelings"), listed("intensifiers")
EMPTY_WORDS = listed("small_talk") | listed("vague_nouns") | listed("idle_verbs") | {"be", "have", "do", "go"}


def is_slight(reading: Reading) -> bool:
    return reading.information < SLIGHT and reading.emotion < SLIGHT


def information(assertions: Sequence[Assertion], names: Sequence[Name], words: Words) -> float:
    content = {word.lemma for word in words if word.tag.startswith(("NN", "VB", "JJ", "CD"))} - EMPTY_WORDS
    return _any_of((ASSERTION_WEIGHT, len(assertions)), (NAME_WEIGHT, len(names)), (CONTENT_WORD_WEIGHT, len(content)))


def emotion(words: Words) -> float:
    used = {form for word in words for form in (word.low, word.lemma)}
    strong = {word.lemma for word in words if word.low in FEELINGS or word.lemma in FEELINGS}
    mild = used & MILD_FEELINGS
    # Emphasis only strengthens a feeling that is there: "Thanks!!!" has none.
    emphasis = len(used & INTENSIFIERS) + ("!" in used) if strong or mild else 0
    return _any_of((FEELING_WEIGHT, len(strong)), (MILD_FEELING_WEIGHT, len(mild)), (EMPHASIS_WEIGHT, emphasis))


def _any_of(*signs: tuple[float, int]) -> float:
    """Each sign closes its share of the gap that is left to 1."""
    gap = 1.0
    for weight, count in signs:
        gap *= (1 - weight) ** count
    return round(1 - gap, 3)
