"""Salience: how much information a text carries, and how much emotion."""

from collections.abc import Sequence

from citeloom_domain.memory.assertions import Assertion
from citeloom_extractor.assertions.lexicon import listed
from citeloom_extractor.assertions.model import Extraction, Words

# One assertion weighs more than this, so a text that states a fact is never slight.
SLIGHT = 0.3
ASSERTION_WEIGHT = 0.45
# Two stated details do as well, since a language model may find a fact where the rules found none.
STATED_WEIGHT, ASKED_WEIGHT = 0.17, 0.05
FEELING_WEIGHT, MILD_FEELING_WEIGHT, EMPHASIS_WEIGHT = 0.4, 0.12, 0.08

FEELINGS, MILD_FEELINGS, INTENSIFIERS = listed("feelings"), listed("mild_feelings"), listed("intensifiers")
EMPTY_WORDS = (
    listed("small_talk") | listed("vague_nouns") | listed("idle_verbs") | MILD_FEELINGS | {"be", "have", "do", "go"}
)


def has_low_salience(extraction: Extraction) -> bool:
    return extraction.information < SLIGHT and extraction.emotion < SLIGHT


def information(assertions: Sequence[Assertion], sentences: Sequence[Words]) -> float:
    stated = _details([word for words in sentences if words[-1].text != "?" for word in words])
    asked = _details([word for words in sentences if words[-1].text == "?" for word in words])
    return _any_of((ASSERTION_WEIGHT, len(assertions)), (STATED_WEIGHT, stated), (ASKED_WEIGHT, asked))


def _details(words: Words) -> int:
    """To speak of oneself counts as one more, as in "I am deaf"."""
    content = {
        word.lemma for word in words if word.tag.startswith(("NN", "VB", "JJ", "CD")) and word.low not in EMPTY_WORDS
    }
    content -= EMPTY_WORDS
    return len(content) + (bool(content) and any(word.low in ("i", "my", "me") for word in words))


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
