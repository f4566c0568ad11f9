"""Statements in no known wording. The verb becomes the predicate, and a chat's are kept only if they are concrete."""

from collections.abc import Iterator
from dataclasses import replace

import regex

from citeloom_domain.memory.assertions import Assertion, Category, holds_one_value
from citeloom_domain.text.periods import in_words
from citeloom_extractor.assertions.known import READERS, given_up
from citeloom_extractor.assertions.lexicon import listed
from citeloom_extractor.assertions.model import Words, lowered
from citeloom_extractor.assertions.names import is_name_word, kind_of, name_at
from citeloom_extractor.assertions.objects import Object
from citeloom_extractor.assertions.phrases import PREPOSITIONS, core_of, extent, noun_phrase, with_complement
from citeloom_extractor.assertions.specificity import is_salient
from citeloom_extractor.assertions.statements import (
    OPEN_CONFIDENCE,
    AssertedClause,
    FactDraft,
    Timing,
    assertion,
    sentence_of,
    standing_alone,
    timing_of,
)
from citeloom_extractor.assertions.subjects import PEOPLE
from citeloom_extractor.assertions.verbs import as_gerund, gerund, past, third_person

LONGEST_OBJECT = 24
PASTIME_VERBS, PASTIMES, GAMES = listed("pastime_verbs"), listed("pastimes"), listed("games")
PASTIME_NAMES = PASTIMES | {gerund(verb) for verb in PASTIME_VERBS}
CATEGORY_WORDS: dict[Category, frozenset[str]] = {
    "work": listed("work_words"),
    "hobby": PASTIME_VERBS | PASTIMES | GAMES,
    "relationship": PEOPLE,
}


def unlisted_assertions(statement: AssertedClause) -> Iterator[Assertion]:
    verb = statement.verb
    if verb.is_ability and statement.text.kind == "message":
        return
    is_change = verb.phase is not None or verb.base in listed("change_verbs")
    is_plan = (
        verb.tense == "future" or statement.is_ahead or (is_change and verb.is_progressive and not verb.is_perfect)
    )
    if is_plan and statement.subject.is_speaker and verb.phase != "ends":
        yield from _plan(statement)
    elif habit := _habit(statement):
        yield from habit
    elif fact := _fact(statement):
        timing = _timing(statement)
        if timing and is_salient(statement, fact.found, timing):
            made = _with_own_verb(statement, fact, timing)
            # Only a known wording may end another fact.
            if not holds_one_value(made.predicate):
                yield made
            elif not statement.subject.is_speaker:
                yield made.model_copy(update={"predicate": f"also_{made.predicate}"})


def _plan(statement: AssertedClause) -> Iterator[Assertion]:
    verb, time = statement.verb, statement.when.at or statement.when.since
    # "We will have fun" takes in the listener.
    if verb.is_negated or (lowered(statement.clause.subject) == "we" and not time):
        return
    action = [replace(verb.word, text=verb.base, low=verb.base, lemma=verb.base), *verb.rest]
    for found in READERS["action"](action):
        fact = FactDraft("plans_to", "plan to", "goal", found, OPEN_CONFIDENCE)
        if is_salient(statement, found._replace(words=found.words[1:]), Timing()):
            made = assertion(statement, fact, Timing(is_ongoing=True))
            date = in_words(time.begins.date(), time.precision) if time else ""
            yield made.model_copy(update={"text": sentence_of(statement.subject, "plans to", made.object, date)})


def _habit(statement: AssertedClause) -> list[Assertion]:
    """ "I swim", "I go swimming" and "I gave up swimming" are all about swimming."""
    verb, timing = statement.verb, timing_of(statement, "states")
    is_light = verb.base in ("go", "do") and bool(verb.rest)
    word, rest = (verb.rest[0], verb.rest[1:]) if is_light else (as_gerund(verb.word), verb.rest)
    has_object = bool(noun_phrase(rest)) or any(each.tag.startswith("PRP") for each in rest[:1])
    is_pastime = word.low in PASTIME_NAMES and not (has_object or any(map(is_name_word, rest)))
    is_lasting = verb.phase or verb.is_former or (verb.is_perfect == verb.is_progressive and verb.tense == "present")
    if not (is_pastime and is_lasting and timing) or statement.subject.is_common or verb.is_ability:
        return []
    if timing.stance == "past":
        return list(given_up(statement, Object([word], [word], "topic"), timing))
    tail = extent(rest)
    if tail and not is_light and verb.base in ("volunteer", "write", "read", "travel"):
        return []
    made = assertion(statement, FactDraft("practises", "practise", "hobby", Object([word], [word], "topic")), timing)
    said = sentence_of(
        statement.subject, third_person(verb.base), standing_alone([word, *tail][not is_light :], statement)
    )
    return [made.model_copy(update={"text": said}) if timing.stance == "holds" else made]


def _fact(statement: AssertedClause) -> FactDraft | None:
    verb = statement.verb
    words = extent(verb.rest)
    is_passive = verb.base in ("be", "get") and bool(words) and words[0].tag == "VBN"
    size = next((n for n, word in enumerate(words) if n >= is_passive and word.low not in PREPOSITIONS), len(words))
    if size == len(words):
        size = 0
    says, words = f"{verb.base} {lowered(words[:size])}".strip(), words[size:]
    if not words or len(words) > LONGEST_OBJECT or not verb.base.isalpha() or verb.base.endswith("ted"):
        return None
    phrase = noun_phrase(words)
    value = core_of(with_complement(words, phrase)) if phrase and phrase[-1].is_noun else words
    is_measure = any(word.tag == "CD" for word in value[-2:]) or value is words
    kind = kind_of(value) if name_at(value) == value else None if is_measure else "thing"
    if verb.base in ("be", "have") and any(word.tag == "CD" for word in words):
        value = words
    return FactDraft("", says, _category(statement, words), Object(words, value, kind), OPEN_CONFIDENCE)


def _timing(statement: AssertedClause) -> Timing | None:
    verb, when = statement.verb, statement.when
    is_done = verb.tense == "past" or (
        verb.is_perfect and not verb.is_progressive and not (when.since or when.duration)
    )
    if (is_done or statement.is_ahead) and not (verb.phase or verb.is_former or when.until):
        return None if verb.is_negated else Timing(start=when.at or when.since, is_event=True)
    return timing_of(statement, "states")


def _with_own_verb(statement: AssertedClause, fact: FactDraft, timing: Timing) -> Assertion:
    verb = statement.verb
    base, _, particles = fact.says.partition(" ")
    inflected = past(base) if timing.is_event and not statement.is_ahead else third_person(base)
    predicate = regex.sub(r"\W+", "_", f"{inflected} {particles}".strip())
    says = fact.says
    if verb.is_ability:
        predicate, says = f"can_{base}", f"be able to {says}"
    elif verb.is_progressive and timing.stance == "holds" and not (timing.is_event and statement.is_ahead):
        says = f"be {verb.word.low} {particles}".strip()
    made = assertion(statement, fact._replace(predicate=predicate, says=says), timing)
    if timing.is_event and statement.is_ahead and timing.start:
        date = in_words(timing.start.begins.date(), timing.start.precision)
        text = sentence_of(statement.subject, "will", fact.says, made.object, date)
        return made.model_copy(update={"text": text, "valid_at": None, "precision": "instant", "is_event": False})
    return made


def _category(statement: AssertedClause, words: Words) -> Category:
    if statement.subject.kind != "person":
        return "personal" if statement.subject.owner else "other"
    lemmas = {statement.verb.base, *(word.lemma for word in words)}
    return next((category for category, telling in CATEGORY_WORDS.items() if lemmas & telling), "personal")
