"""Facts that an LLM extracts from a text. Only those whose words are in the text become assertions."""

from datetime import datetime
from typing import Any, NamedTuple

import regex
from pydantic import BaseModel

from citeloom_common.llm.prompts import prompt_beside
from citeloom_domain.memory.assertions import Assertion, Category
from citeloom_domain.parsed import Extent
from citeloom_domain.text.dates import find_times
from citeloom_domain.text.names import plain_name
from citeloom_domain.text.sentences import sentences_around
from citeloom_extractor.assertions.model import SourceText
from citeloom_extractor.llm.grounding import first_place

# Below that of the rules, since a span shows that the words are there and not that they were understood.
CONFIDENCE = 0.5
# A longer subject or object is dropped and counted. Truncating it would change its meaning.
LONGEST_PART = 1000
LONGEST_PREDICATE = 60
LONGEST_NAME_WORDS = 4
_FIRST_PERSON = regex.compile(r"(?i)\b(?:I|my|me|mine|we|our)\b")
_PRONOUN = regex.compile(r"(?i)s?he|it|they|you|we|this|that|these|those|them|him|her")
_NOT_STATED = regex.compile(r"(?i)\?\W*$|\b(?:if|suppose|imagine|pretend|wish|might|maybe|perhaps|whether)\b")
_NEGATION = regex.compile(r"(?i)\b(?:not|never|no|nor)\b|n['’]t\b")
_QUOTED_SPEECH = regex.compile(r"[\"“][^\"”]*\bI\b[^\"”]*[\"”]")
_ARTICLE = regex.compile(r"(?i)^(?:an?|the|my|our) ")


class Inferred(BaseModel):
    subject: str
    predicate: str
    object: str
    category: Category
    has_ended: bool
    quote: str


class InferredFacts(BaseModel):
    facts: list[Inferred]


PROMPT = prompt_beside(__file__, InferredFacts, name="facts")


class _Parts(NamedTuple):
    subject: str
    predicate: str
    object: str


def grounded(fact: Inferred, text: SourceText, within: Extent | None = None) -> Assertion | None:
    sentence = _sentence_of(fact.quote, text.text, within or (0, len(text.text)))
    if sentence is None or not _states(text.text[slice(*sentence)], fact):
        return None
    subject, place = _subject(fact.subject, text, sentence), first_place(fact.object, text.text, sentence)
    parts = _Parts(subject or "", " ".join(fact.predicate.split()), text.text[slice(*place)] if place else "")
    if not all(map(plain_name, parts)) or _PRONOUN.fullmatch(parts.object) or len(parts.predicate) > LONGEST_PREDICATE:
        return None
    if max(len(parts.subject), len(parts.object)) > LONGEST_PART:
        return None
    value = _ARTICLE.sub("", parts.object)
    return Assertion(
        start=sentence[0],
        end=sentence[1],
        text=f"{parts.subject} {parts.predicate.replace('_', ' ')} {parts.object}.",
        subject=parts.subject,
        subject_kind="person" if subject == text.speaker else "thing",
        predicate=parts.predicate.lower().replace(" ", "_"),
        object=parts.object,
        value=value,
        value_kind="thing" if value[0].isupper() and len(value.split()) <= LONGEST_NAME_WORDS else None,
        category=fact.category,
        confidence=CONFIDENCE,
        stance="past" if fact.has_ended else "holds",
        **_timing(text.text[slice(*sentence)], text.said_at, has_ended=fact.has_ended),
    )


def _sentence_of(quote: str, text: str, within: Extent) -> Extent | None:
    """Widens a quote to whole sentences, since a part of one could leave out its "if"."""
    place = first_place(quote, text, within)
    return sentences_around(text, place, within) if place else None


def _states(sentence: str, fact: Inferred) -> bool:
    drops_negation = _NEGATION.search(sentence) and not (fact.has_ended or _NEGATION.search(fact.predicate))
    return not (drops_negation or _NOT_STATED.search(sentence) or _QUOTED_SPEECH.search(sentence))


def _subject(name: str, text: SourceText, sentence: Extent) -> str | None:
    """The writer can be the subject only of a first-person sentence, so a recalled fact about them gives none."""
    if name.strip() == "I" or plain_name(name) == plain_name(text.speaker or ""):
        return text.speaker if _FIRST_PERSON.search(text.text, *sentence) else None
    if text.title and plain_name(name) == plain_name(text.title):
        return text.title
    place = first_place(name, text.text, sentence) or first_place(name, text.text, (0, sentence[1]))
    return text.text[slice(*place)] if place and not _PRONOUN.fullmatch(name.strip()) else None


def _timing(sentence: str, said_at: datetime, *, has_ended: bool) -> dict[str, Any]:
    """Dates come from the rules, never from the LLM. A sentence with two dates is ambiguous, and gets none."""
    times = find_times(sentence, said_at)
    if len(times) != 1:
        return {}
    (time,) = times
    bound = "invalid_at" if has_ended else "valid_at"
    return {bound: time.begins, "precision": time.precision, "time_words": sentence[time.start : time.end]}


def is_known(inferred: Assertion, by_rules: list[Assertion]) -> bool:
    """Matches by sentence and object, since the LLM words predicates in its own way."""
    ours = plain_name(inferred.value)
    beside = (each for each in by_rules if each.start < inferred.end and inferred.start < each.end and each.value)
    return any(ours in plain_name(each.object) or plain_name(each.value) in ours for each in beside)
