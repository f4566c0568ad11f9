"""One asserted clause, and making assertions of it: their stance, their times and their wording."""

from dataclasses import replace
from datetime import datetime
from typing import Any, NamedTuple

from citeloom_domain.memory.assertions import Assertion, Category, Stance
from citeloom_domain.text.dates import Time
from citeloom_domain.text.periods import in_words
from citeloom_extractor.assertions.clauses import Clause
from citeloom_extractor.assertions.model import ParsedWord, SourceText, Words, spelt
from citeloom_extractor.assertions.objects import Object
from citeloom_extractor.assertions.phrases import extent
from citeloom_extractor.assertions.relations import Change
from citeloom_extractor.assertions.sentences import ParsedSentence
from citeloom_extractor.assertions.subjects import ClauseSubject
from citeloom_extractor.assertions.times import When, start_of
from citeloom_extractor.assertions.verb_phrases import Verb
from citeloom_extractor.assertions.verbs import past, third_person

# A listed wording is surer than the parse alone.
KNOWN_CONFIDENCE, OPEN_CONFIDENCE = 0.9, 0.7


class AssertedClause(NamedTuple):
    text: SourceText
    sentence: ParsedSentence
    clause: Clause
    subject: ClauseSubject
    verb: Verb
    when: When

    @property
    def is_ahead(self) -> bool:
        """Whether it names a time that has yet to come."""
        time = self.when.at or self.when.since
        return time is not None and time.begins > self.text.said_at


class Timing(NamedTuple):
    stance: Stance = "holds"
    start: Time | None = None
    end: Time | None = None
    is_ongoing: bool = False
    is_event: bool = False


class FactDraft(NamedTuple):
    predicate: str
    # The verb as it reads in the fact's text, in its base form: "live in".
    says: str
    category: Category
    found: Object
    confidence: float = KNOWN_CONFIDENCE


def timing_of(statement: AssertedClause, change: Change) -> Timing | None:
    """None where a change is announced with no date, or said not to have happened."""
    verb, when = statement.verb, statement.when
    change = verb.phase or change
    if change == "states":
        return _state(statement)
    is_done = verb.tense == "past" or verb.is_perfect
    if verb.is_negated or not (is_done or when.at or when.since or (change == "ends" and _is_over(verb))):
        return None
    if change == "starts":
        is_over = when.until is not None and when.until.begins <= statement.text.said_at
        return Timing("past" if is_over else "holds", when.at or when.since, when.until)
    return Timing("past", end=when.at or when.since or when.until)


def _is_over(verb: Verb) -> bool:
    """ "I no longer work there", as against "I am leaving"."""
    return verb.tense == "present" and verb.phase == "ends" and not (verb.is_progressive and verb.form != "ing")


def _state(statement: AssertedClause) -> Timing | None:
    verb, when, said_at = statement.verb, statement.when, statement.text.said_at
    start = when.since or when.at
    if verb.is_negated:
        if verb.is_perfect and when.since:
            return Timing("past", end=when.since)
        return Timing("denied") if verb.tense == "present" and not statement.is_ahead else None
    if verb.tense == "future" and start is None:
        return None
    is_former = verb.is_former or any(
        word.low in ("before", "previously", "formerly") for word in statement.clause.body
    )
    if verb.tense == "past" or (verb.is_perfect and is_former):
        return Timing("past", start, when.until)
    if start is None and when.duration and verb.is_perfect:
        start = start_of(when.duration, said_at)
    return Timing("holds", start, when.until, is_ongoing=not statement.is_ahead)


def assertion(statement: AssertedClause, fact: FactDraft, timing: Timing, text: str | None = None) -> Assertion:
    subject, (words, value, kind) = statement.subject, fact.found
    phrase = standing_alone(words, statement)
    if not words:
        text = sentence_of(subject, past(statement.verb.base), standing_alone(extent(statement.verb.rest), statement))
    return Assertion(
        start=statement.sentence.start,
        end=statement.sentence.end,
        text=text or sentence_of(subject, _verb_phrase(fact.says, subject, timing), phrase, _dated(timing)),
        subject=subject.name,
        subject_kind=subject.kind,
        predicate=fact.predicate,
        object=phrase,
        value=standing_alone(value, statement),
        value_kind=kind,
        category=fact.category,
        confidence=fact.confidence,
        **_timing_fields(timing, statement.when),
    )


def sentence_of(subject: ClauseSubject, *parts: str) -> str:
    name = subject.name[0].upper() + subject.name[1:] if subject.is_common else subject.name
    name = f"The {subject.name}" if subject.has_article else name
    return " ".join(part for part in (name, *parts) if part).removesuffix(".").replace('."', '"') + "."


def standing_alone(words: Words, statement: AssertedClause) -> str:
    """The words as they read when the speaker is spoken of."""
    speaker = statement.text.speaker
    if statement.subject.is_speaker:
        swaps = {"my": "their", "our": "their", "me": "them", "us": "them", "myself": "themself", "mine": "theirs"}
    else:
        swaps = {"my": f"{speaker}'s", "our": f"{speaker}'s", "me": speaker, "us": speaker} if speaker else {}
    swaps["ourselves"] = "themselves"
    return spelt([_swapped(word, swaps) for word in words])


def _swapped(word: ParsedWord, swaps: dict[str, str]) -> ParsedWord:
    return replace(word, text=swaps[word.text]) if word.text in swaps and not word.is_quoted else word


def _timing_fields(timing: Timing, when: When) -> dict[str, Any]:
    start, end = timing.start, timing.end
    valid_at: datetime | None = start.begins if start else None
    invalid_at = end.begins if end else None
    if start and end and end.begins <= start.begins:
        invalid_at = end.ends if end.ends > start.begins else None
    dated = start or end
    return {
        "stance": timing.stance,
        "is_event": timing.is_event,
        "is_ongoing": timing.is_ongoing,
        "valid_at": valid_at,
        "invalid_at": invalid_at,
        "precision": dated.precision if dated else "instant",
        "time_words": when.words,
    }


def _dated(timing: Timing) -> str:
    return in_words(timing.start.begins.date(), timing.start.precision) if timing.is_event and timing.start else ""


def _verb_phrase(says: str, subject: ClauseSubject, timing: Timing) -> str:
    base, _, rest = says.partition(" ")
    if base == "was":
        verb = "was not" if timing.stance == "denied" else base
    elif base == "be":
        forms = ("were", "are") if subject.is_plural else ("was", "is")
        verb = forms[timing.stance != "past" and not timing.is_event] + " not" * (timing.stance == "denied")
    elif timing.stance == "denied":
        verb = f"{'do' if subject.is_plural else 'does'} not {base}"
    elif timing.stance == "past" or timing.is_event:
        verb = past(base)
    else:
        verb = base if subject.is_plural else third_person(base)
    return f"{verb} {rest}".strip()
