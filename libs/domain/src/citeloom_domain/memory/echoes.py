"""Which sentences of an assistant's reply repeat a fact. A reply yields no assertions, so this goes by its words."""

from dataclasses import dataclass
from itertools import takewhile

import regex

from citeloom_domain.memory.assertions import Assertion
from citeloom_domain.memory.withholding import TextQuote
from citeloom_domain.text.lexicon import STOP_WORDS
from citeloom_domain.text.sentences import split_sentences
from citeloom_domain.text.terms import terms

_WORD = regex.compile(r"\w+")
# Longer than "is", "has", "in" and "the", which any sentence may have.
_VERB = regex.compile(r"\w{4,}")
_ADDRESS = regex.compile(r"(?i)\byour?\b")


@dataclass(frozen=True)
class FactTerms:
    """For "ilse has a dog called Biscuit", the value is "Biscuit" and the object "a dog called Biscuit"."""

    value: frozenset[str]
    object: frozenset[str]
    # The rest of its wording, without its subject: "dog". Where that has only stop words, its verb, such as "lives".
    context: frozenset[str]
    # A text that repeats it has one of these in lower case. The store can look for them, and knows no stems.
    prefixes: frozenset[str]

    @classmethod
    def of(cls, assertion: Assertion) -> "FactTerms":
        value = _telling_terms(assertion.value) or frozenset(terms(assertion.value))
        words = _WORD.findall(f"{assertion.value} {assertion.object}".lower())
        telling = value | _telling_terms(assertion.object)
        prefixes = (_shared_start(word, term) for word in words for term in telling.intersection(terms(word)))
        named = value | frozenset(terms(assertion.subject))
        verbs = frozenset(terms(" ".join(_VERB.findall(assertion.text))))
        context = (_telling_terms(assertion.text) - named) or (verbs - named)
        return cls(value, telling, context, frozenset(prefixes) | {assertion.value.lower()} - {""})

    def is_named_in(self, text: str) -> bool:
        return bool(self.value) and self.value.issubset(terms(text))


def _shared_start(word: str, stem: str) -> str:
    return "".join(letter for letter, _ in takewhile(lambda pair: pair[0] == pair[1], zip(word, stem, strict=False)))


def _telling_terms(text: str) -> frozenset[str]:
    return frozenset(terms(" ".join(word for word in text.split() if word.lower() not in STOP_WORDS)))


def echoes_in(reply: str, question: str, fact: FactTerms, *, is_tied: bool) -> list[TextQuote]:
    """A reply `is_tied` if it answers or cites a message that states the fact. Any word of the object then counts.

    In another reply a sentence must name the value, and it or the question must have more of the fact's wording.
    So "Biscuit." is an echo after "What is my dog called?", and a recipe for biscuits is none.
    Where there is no more, as in "ilse is a nurse", the sentence must address the user.
    """
    sentences = [TextQuote(start, reply[start:end]) for start, end in split_sentences(reply)]
    if is_tied:
        return [each for each in sentences if not fact.object.isdisjoint(terms(each.words))]
    named = (each for each in sentences if fact.is_named_in(each.words))
    if not fact.context:
        return [each for each in named if _ADDRESS.search(each.words)]
    return [each for each in named if not fact.context.isdisjoint(terms(f"{question} {each.words}"))]
