"""The assertions of a parsed message or document, sentence by sentence."""

from collections.abc import Iterator, Sequence

from citeloom_common.memory.assertions import Assertion
from citeloom_extractor.assertions.asserting import RETRACTIONS, asserted, is_supposition
from citeloom_extractor.assertions.belongings import belonging_assertions, named_relatives
from citeloom_extractor.assertions.clauses import Clause, clauses_of
from citeloom_extractor.assertions.dating import when_in
from citeloom_extractor.assertions.known import known_assertions
from citeloom_extractor.assertions.model import Text
from citeloom_extractor.assertions.parsing import Sentence
from citeloom_extractor.assertions.predication import Verb, verb_of
from citeloom_extractor.assertions.rewording import reworded
from citeloom_extractor.assertions.statements import Statement
from citeloom_extractor.assertions.subjects import Cast
from citeloom_extractor.assertions.unlisted import unlisted_assertions


def prose_assertions(text: Text, sentences: Sequence[Sentence]) -> Iterator[Assertion]:
    cast = Cast(text)
    for place, sentence in enumerate(sentences):
        if text.kind == "message" and is_supposition(sentence.words):
            return
        following = sentences[place + 1].words if place + 1 < len(sentences) else []
        if not (following and RETRACTIONS.size_at(following, 0)):
            for statement in _statements(text, sentence, cast):
                yield from _assertions(statement)
        cast.next_sentence(sentence.words)


def _statements(text: Text, sentence: Sentence, cast: Cast) -> Iterator[Statement]:
    clauses = clauses_of(sentence.words)
    # The speaker in the third person is what a recalled fact looks like.
    if any(cast.is_speaker_by_name(clause.subject) for clause in clauses):
        return
    vouched = list(asserted(sentence.words, clauses))
    verb = None
    for clause in clauses:
        is_vouched = clause in vouched
        clause = reworded(clause)
        subject, verb = cast.subject_of(clause.subject), verb_of(clause, verb)
        if is_vouched and subject and verb and not verb.is_doubtful and _has_subject(text, clause, verb):
            leaning = (
                "past"
                if verb.tense == "past" or verb.is_perfect or (verb.phase == "ends" and verb.form == "base")
                else "future"
            )
            when = when_in([*clause.lead, *clause.body], text.said_at, leaning)
            yield Statement(text, sentence, clause, subject, verb, when)


def _has_subject(text: Text, clause: Clause, verb: Verb) -> bool:
    """A message may drop its "I". With the verb's base form, that is mostly a command."""
    if clause.subject:
        return True
    if text.kind != "message":
        return False
    if verb.form == "base" and not verb.is_former:
        return (verb.base in ("live", "work") and verb.word.index < 3 and not verb.is_negated) or verb.phase == "ends"
    if verb.form == "ing" and not verb.phase and not verb.is_perfect:
        return verb.base in ("live", "work", "move", "start", "study") and not any(
            word.tag in ("VBZ", "MD") for word in verb.rest
        )
    return verb.form != "present" or verb.word.low == "am"


def _assertions(statement: Statement) -> Iterator[Assertion]:
    yield from named_relatives(statement)
    listed = belonging_assertions(statement)
    if listed is None:
        listed = known_assertions(statement)
    yield from unlisted_assertions(statement) if listed is None else listed
