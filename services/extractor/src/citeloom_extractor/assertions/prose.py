"""The assertions of a parsed message or document, sentence by sentence."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from citeloom_domain.memory.assertions import Assertion
from citeloom_domain.text.dates import Leaning
from citeloom_extractor.assertions.clauses import Clause, clauses_of
from citeloom_extractor.assertions.factuality import RETRACTIONS, asserted, is_supposition, stands_alone
from citeloom_extractor.assertions.known import known_assertions
from citeloom_extractor.assertions.model import SourceText, lowered
from citeloom_extractor.assertions.paraphrases import further_complements, reworded, with_gap_filled
from citeloom_extractor.assertions.possessions import belonging_assertions, named_relatives
from citeloom_extractor.assertions.sentences import ParsedSentence
from citeloom_extractor.assertions.statements import AssertedClause
from citeloom_extractor.assertions.subjects import ClauseSubject, Referents
from citeloom_extractor.assertions.times import When, when_in
from citeloom_extractor.assertions.unlisted import unlisted_assertions
from citeloom_extractor.assertions.verb_phrases import Verb, verb_of

STARTS = (["start"], ["begin"], ["starts"], ["start", "there"], ["will", "start"], ["am", "starting"])


def prose_assertions(text: SourceText, sentences: Sequence[ParsedSentence]) -> Iterator[Assertion]:
    cast = Referents(text)
    for place, sentence in enumerate(sentences):
        if text.kind == "message" and is_supposition(sentence.words):
            return
        following = sentences[place + 1].words if place + 1 < len(sentences) else []
        if not (following and RETRACTIONS.size_at(following, 0)):
            yield from _sentence_assertions(text, sentence, cast)
        cast.next_sentence(sentence.words)


def _sentence_assertions(text: SourceText, sentence: ParsedSentence, cast: Referents) -> Iterator[Assertion]:
    clauses = clauses_of(sentence.words)
    # The speaker in the third person is what a recalled fact looks like.
    if any(cast.is_speaker_by_name(clause.subject) for clause in clauses):
        return
    vouched = list(asserted(sentence.words, clauses))
    verb, has_subject, is_main = None, False, True
    for previous, written, following in zip([None, *clauses], clauses, [*clauses[1:], None], strict=False):
        filled = with_gap_filled(sentence.words, written)
        clause = filled or reworded(written, previous)
        subject, verb = cast.subject_of(clause.subject), verb_of(clause, verb)
        if not clause.is_continued:
            has_subject = bool(clause.subject) or (verb is not None and text.kind == "message" and _drops_i(verb))
        is_main = bool(filled) or (
            stands_alone(sentence.words, written, previous) and (is_main or not clause.is_continued)
        )
        if (
            written in vouched
            and has_subject
            and subject
            and verb
            and not verb.is_doubtful
            and _agrees(subject, clause, verb)
        ):
            when = _when(text, clause, verb, following)
            statement = AssertedClause(text, sentence, clause, subject, _self_contained(verb, subject), when)
            yield from _assertions(statement, is_main=is_main)


def _agrees(subject: ClauseSubject, clause: Clause, verb: Verb) -> bool:
    """In "Noor is great - love her cooking", it is not Noor who loves."""
    is_bare = clause.is_continued and verb.word is clause.body[0] and verb.form == "base" and verb.tense == "present"
    return subject.is_speaker or subject.is_plural or not is_bare


def _when(text: SourceText, clause: Clause, verb: Verb, following: Clause | None) -> When:
    """In "I got a job at Pellam and start in May", the second clause dates the first."""
    if following and [word.low for word in following.body if not word.is_time and not word.is_mark] in STARTS:
        return when_in(following.body, text.said_at, "future")
    return when_in([*clause.lead, *clause.body], text.said_at, _leaning(verb))


def _leaning(verb: Verb) -> Leaning:
    is_over = verb.phase == "ends" and verb.form != "ing" and verb.word.low in ("am", "is", "are")
    return "past" if verb.tense == "past" or verb.is_perfect or is_over else "future"


def _self_contained(verb: Verb, subject: ClauseSubject) -> Verb:
    """The "his" of "I met his sister" is unknown, and the "this" of "I baked this pie" means "a"."""
    rest = list(verb.rest)
    if subject.is_speaker:
        rest = rest[: next((n + 1 for n, word in enumerate(rest) if word.low in ("his", "her", "their", "its")), None)]
    for place, (word, following) in enumerate(pairwise(rest[:3])):
        if word.low in ("this", "that") and word.dep == "det" and verb.tense == "past" and verb.base != "be":
            rest[place] = replace(word, text="an" if following.low[0] in "aeiou" else "a", low="the")
    return replace(verb, rest=rest)


def _drops_i(verb: Verb) -> bool:
    """A message may leave out its "I". With the verb's base form, that is mostly a command."""
    if verb.is_former or verb.is_perfect:
        return True
    if verb.base == "be":
        return verb.word.low == "am" or any(word.tag == "VBN" for word in verb.rest[:1])
    if verb.phase:
        return verb.tense == "past" or verb.form != "ing" or verb.is_progressive
    if verb.form == "base":
        return verb.base in ("live", "work") and not verb.is_negated
    if verb.form == "ing":
        is_subject_itself = any(word.tag in ("VBZ", "VBD", "MD") for word in verb.rest)
        return verb.base in ("live", "work", "move", "start", "study", "join") and not is_subject_itself
    return verb.form == "past"


def _assertions(statement: AssertedClause, *, is_main: bool) -> Iterator[Assertion]:
    yield from named_relatives(statement)
    known = belonging_assertions(statement)
    if known is None:
        known = known_assertions(statement)
    if known is None and is_main:
        yield from unlisted_assertions(statement)
    yield from known or []
    if statement.subject.kind == "person" and (known or lowered(statement.verb.rest[:1]) in ("a", "an")):
        for verb in further_complements(statement.verb):
            yield from known_assertions(statement._replace(verb=verb)) or []
