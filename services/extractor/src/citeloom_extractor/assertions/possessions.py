"""Statements made with a noun: "my employer is Pellam", "Vim is my favourite editor", "my cousin Tavi"."""

from collections.abc import Iterator

import regex

from citeloom_domain.memory.assertions import Assertion
from citeloom_extractor.assertions.clauses import FAVOURITE, FILLERS
from citeloom_extractor.assertions.known import READERS, related
from citeloom_extractor.assertions.lexicon import listed
from citeloom_extractor.assertions.model import Words, lowered
from citeloom_extractor.assertions.objects import Object, proper_name
from citeloom_extractor.assertions.phrases import after, noun_phrase, with_complement
from citeloom_extractor.assertions.relations import BY_NOUN, RELATIONS, Change, KnownRelation
from citeloom_extractor.assertions.statements import (
    AssertedClause,
    FactDraft,
    Timing,
    assertion,
    sentence_of,
    timing_of,
)
from citeloom_extractor.assertions.subjects import PETS, ClauseSubject, relatives_name

PARTNERS, RELATIVES, ATTRIBUTES = listed("partners"), listed("relatives"), listed("attributes")
FORMER = frozenset({"old", "former", "previous", "last", "ex", "late"})
# They make no other attribute of it: "my new phone number".
PASSING = FORMER | {"new", "current", "absolute", "all-time", "personal", "biggest", "big", "own", "real"}
SYNONYMS = dict(entry.split("=") for entry in listed("same_nouns"))
# "My address has changed to", "my home is in".
_LINK = regex.compile(r"(?:(?:from .+ )?to|in|at|with|on|called|named|back in) ")


def belonging_assertions(statement: AssertedClause) -> list[Assertion] | None:
    verb, subject = statement.verb, statement.subject
    if verb.base == "die" or (lowered(verb.rest[:1]) == "away" and verb.base == "pass"):
        return _bereaved(statement)
    if verb.base == "have" and subject.is_speaker:
        return _introduced(statement)
    if verb.base not in ("be", "become", "change", "switch", "remain"):
        return None
    if lowered(statement.clause.subject) in ("home", "home for me", "home for us") and statement.text.speaker:
        subject = ClauseSubject(
            "",
            "place",
            owner=ClauseSubject(statement.text.speaker, "person", is_speaker=True),
            owned=statement.clause.subject[:1],
        )
    if subject.owner:
        rest = verb.rest if noun_phrase(verb.rest) or not statement.when.words else statement.clause.body[1:]
        return _equated(statement, subject.owner, subject.owned, rest)
    if verb.rest and verb.rest[0].low in ("my", "our") and statement.text.speaker:
        speaker = ClauseSubject(statement.text.speaker, "person", is_speaker=True)
        return _equated(
            statement,
            speaker,
            with_complement(verb.rest, noun_phrase(verb.rest) or verb.rest[:1])[1:],
            statement.clause.subject,
        )
    return None


def named_relatives(statement: AssertedClause) -> Iterator[Assertion]:
    """Each "my cousin Tavi" in the clause, whatever is said of them."""
    words = [*(() if statement.clause.is_continued else statement.clause.subject), *statement.clause.body]
    speaker = ClauseSubject(statement.text.speaker or "", "person", is_speaker=True)
    for place, word in enumerate(words):
        owned = noun_phrase(words[place:])[1:] if word.low in ("my", "our") and speaker.name else ()
        noun = next((each for each in owned if each.lemma in PARTNERS | RELATIVES | PETS), None)
        if noun is None or word.is_quoted or any(each.low in FORMER | {"'s"} for each in owned[: owned.index(noun)]):
            continue
        rest = after(words, [noun])
        is_set_off = bool(rest) and rest[0].text == "," and len(rest) > 1
        name = relatives_name(rest[1:] if is_set_off else rest)
        if name and not (is_set_off and not all(each.is_mark for each in after(words, name)[:1])):
            found = Object(name, name, "thing" if noun.lemma in PETS else "person")
            own = statement._replace(subject=speaker, when=statement.when._replace(words=None))
            yield _worded(own, _relative(noun.lemma), noun.low, found, Timing(is_ongoing=True))


def _introduced(statement: AssertedClause) -> list[Assertion] | None:
    """As in "I have a brother called Finn"."""
    phrase = noun_phrase(statement.verb.rest)
    rest = after(statement.verb.rest, phrase) if phrase else ()
    if lowered(rest[:1]) in ("called", "named") and phrase[-1].lemma in PARTNERS | RELATIVES:
        return _equated(statement, statement.subject, phrase[-1:], rest)
    if lowered(rest[:1]) in (":", "-", "–", "—", ","):  # "I have a new number: ..."
        return _equated(statement, statement.subject, phrase[1:], rest[1:])
    return None


def _equated(statement: AssertedClause, owner: ClauseSubject, owned: Words, value: Words) -> list[Assertion] | None:
    nouns = [word for word in FILLERS.removed_from(owned) if word.low not in PASSING]
    if lowered(nouns[-2:]) == "'s name":
        nouns = nouns[:-2]
    relation = _relation(nouns) if nouns else None
    if relation is None:
        return None
    if relation.predicate == "works_as" and lowered(value[:1]) in ("at", "with"):
        relation = RELATIONS["works_at"]
    link = _LINK.match(lowered(value) + " ")
    if link and relation.takes != "action":
        value = value[link[0].count(" ") :]
    elif statement.verb.base in ("change", "switch"):
        return None
    objects = list(READERS[relation.takes](value))
    if not objects or (
        relation.predicate in ("lives_in", "works_at", "studies_at") and not proper_name(objects[0].value)
    ):
        return None
    change: Change = "starts" if statement.verb.base in ("become", "change", "switch") else "states"
    timing = Timing(is_ongoing=True) if objects[0].value[0].is_time else timing_of(statement, change)
    if timing is None:
        return []
    if any(word.low in FORMER for word in owned):
        timing = Timing("past")
    statement = statement._replace(subject=owner)
    if relation.says:
        return [each for found in objects for each in related(statement, relation, found, timing)]
    return [_worded(statement, relation, lowered(nouns), found, timing) for found in objects]


def _relation(nouns: Words) -> KnownRelation | None:
    """A relation that `says` nothing is worded with its noun."""
    if lowered(nouns) in BY_NOUN:
        return BY_NOUN[lowered(nouns)]
    if not all(word.text.replace("-", "").isalpha() for word in nouns):
        return None
    if nouns[0].low in FAVOURITE and len(nouns) > 1:
        return KnownRelation(f"favourite_{_key(nouns[1:])}", "", "preference", "anything")
    if lowered(nouns[-2:]) == "of choice" and len(nouns) > 2:
        return KnownRelation(f"favourite_{_key(nouns[:-2])}", "", "preference", "anything")
    if nouns[-1].lemma in PARTNERS | PETS or (nouns[-1].lemma in RELATIVES and nouns[-1].lemma not in ATTRIBUTES):
        return _relative(nouns[-1].lemma)
    if lowered(nouns) == "number":
        return KnownRelation("current_phone_number", "", "personal", "detail")
    if nouns[-1].lemma in ATTRIBUTES:
        return KnownRelation(
            f"current_{_key(nouns)}", "", "personal", "person" if nouns[-1].lemma in RELATIVES else "detail"
        )
    return None


def _relative(noun: str) -> KnownRelation:
    if noun in PARTNERS:
        return RELATIONS["partner_is"]._replace(says="")
    if noun in ATTRIBUTES:
        return KnownRelation(f"current_{SYNONYMS.get(noun, noun)}", "", "relationship", "person")
    predicate = f"has_{SYNONYMS.get(noun, noun)}".replace("-", "_")
    return (
        KnownRelation("has", "", "personal", "pet")
        if noun in PETS
        else KnownRelation(predicate, "", "relationship", "person")
    )


def _key(nouns: Words) -> str:
    phrase = " ".join([*(word.low for word in nouns[:-1]), nouns[-1].lemma if nouns[-1].is_noun else nouns[-1].low])
    return regex.sub(r"[ -]", "_", SYNONYMS.get(phrase, phrase))


def _worded(statement: AssertedClause, relation: KnownRelation, noun: str, found: Object, timing: Timing) -> Assertion:
    made = assertion(statement, FactDraft(relation.predicate, "be", relation.category, found), timing)
    verb = {"holds": "is", "past": "was", "denied": "is not"}[timing.stance]
    text = sentence_of(statement.subject._replace(name=f"{statement.subject.name}'s {noun}"), verb, made.object)
    phrase = f"a {noun} named {made.object}" if relation.predicate == "has" else made.object
    return made.model_copy(update={"text": text, "object": phrase})


def _bereaved(statement: AssertedClause) -> list[Assertion] | None:
    """A pet that has died is no longer had."""
    subject, timing = statement.subject, timing_of(statement, "ends")
    if not (timing and statement.text.speaker and subject.owned and subject.owned[-1].lemma in PETS):
        return None
    speaker = ClauseSubject(statement.text.speaker, "person", is_speaker=True)
    pet = subject.owned[-1:] if subject.owner else statement.clause.subject[-1:]
    return list(related(statement._replace(subject=speaker), RELATIONS["has"], Object(pet, pet, "thing"), timing))
