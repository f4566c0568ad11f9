"""Statements in the wording of a known relation, such as "I have moved to Fenwold"."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from citeloom_domain.memory.assertions import Assertion, EntityKind
from citeloom_extractor.assertions import biography, interests
from citeloom_extractor.assertions.lexicon import listed
from citeloom_extractor.assertions.model import Words, lowered
from citeloom_extractor.assertions.names import TOWN_ENDING, is_name_word, kind_of
from citeloom_extractor.assertions.objects import Object, proper_name
from citeloom_extractor.assertions.phrases import after
from citeloom_extractor.assertions.relations import RELATIONS, Change, KnownRelation, Wording, wordings_in
from citeloom_extractor.assertions.statements import AssertedClause, FactDraft, Timing, assertion, timing_of

READERS = biography.READERS | interests.READERS
# What else a statement tells by a phrase beside its object: "I work at Dunmore Rail as a driver".
BESIDE = {
    "works_at": [("as", "role", "works_as")],
    "works_as": [
        ("at", "employer", "works_at"),
        ("for", "company", "works_at"),
        ("with", "company", "works_at"),
        ("of", "company", "works_at"),
    ],
    "studies": [("at", "employer", "studies_at")],
    "born_in": [("in", "date", "born_on")],
}
# "I loved the film" and "I played chess" tell of one occasion, and not of something that has ended.
ONCE_IN_THE_PAST = frozenset({"likes", "dislikes", "plays", "practises", "learns", "has", "wants_to", "plans_to"})
# Their dates are part of what is said, or say nothing of when it became true.
TIMELESS = frozenset({"born_on", "born_in", "comes_from", "wants_to", "plans_to"})
# To give something up ends whichever of these held.
HABITS = ("practises", "plays", "learns", "drinks", "eats", "does")
HABIT_LISTS = {"plays": "games", "drinks": "drinks", "eats": "foods"}
UNABLE = {"stand": "hate", "bear": "hate", "eat": "avoid", "drink": "avoid"}
# To be one of these is to have no such tie, whichever it was.
WITHOUT = {"unemployed": "works_at", "retired": "works_at", "single": "partner_is", "divorced": "partner_is"}
TIES: dict[str, EntityKind] = {
    "works_at": "organisation",
    "lives_in": "place",
    "studies_at": "organisation",
    "partner_is": "person",
}
OF_PEOPLE = frozenset(RELATIONS) - {"has", "is", "comes_from", "plans_to"}


def known_assertions(statement: AssertedClause) -> list[Assertion] | None:
    """None if the statement is in no known wording. Empty if it is, and asserts nothing of that relation."""
    verb = statement.verb
    if verb.is_negated and verb.is_ability and verb.base in UNABLE:
        verb = replace(verb, base=UNABLE[verb.base], is_negated=False, is_ability=False)
        statement = statement._replace(verb=verb)
    if verb.is_ability and verb.base not in ("speak", "play"):
        return None
    for wording, place in wordings_in(verb.base, verb.rest):
        words = statement.clause.body if wording.takes == "date" else verb.rest[place:]
        if _applies(statement, wording) and (objects := list(READERS[wording.takes](words))):
            return _assertions(statement, wording, objects)
    return _left(statement)


def related(statement: AssertedClause, relation: KnownRelation, found: Object, timing: Timing) -> Iterator[Assertion]:
    """The assertion of one relation, and the denial of its opposite."""
    is_sideline = statement.verb.is_sideline and relation.sideline and timing.stance == "holds"
    predicate = relation.sideline if is_sideline and relation.sideline else relation.predicate
    is_year = predicate == "born_on" and len(found.words) == 1
    fact = FactDraft(predicate, "was born in" if is_year else relation.says, relation.category, found)
    if relation.predicate == "likes" and timing.stance == "denied":
        yield assertion(statement, fact._replace(predicate="dislikes", says="dislike"), Timing(is_ongoing=True))
    yield assertion(statement, fact, timing)
    if relation.opposite and timing.stance == "holds":
        opposite = RELATIONS[relation.opposite]
        yield assertion(statement, fact._replace(predicate=opposite.predicate, says=opposite.says), Timing("denied"))
    if relation.predicate == "is" and timing.stance == "holds" and lowered(found.value) in WITHOUT:
        tie = RELATIONS[WITHOUT[lowered(found.value)]]
        yield from related(statement, tie, Object((), (), None), Timing("denied", end=timing.start))
    if relation.predicate == "plays" and timing.stance == "past":
        yield assertion(
            statement, fact._replace(predicate="practises", says="practise"), Timing("denied", end=timing.end)
        )
    if relation.sideline and timing.stance != "holds" and found.words:
        yield assertion(statement, fact._replace(predicate=relation.sideline), Timing("denied", end=timing.end))


def _applies(statement: AssertedClause, wording: Wording) -> bool:
    subject, verb, predicate = statement.subject, statement.verb, wording.relation.predicate
    is_other_thing = statement.text.kind == "text" and not subject.is_speaker
    if (subject.is_common and predicate in OF_PEOPLE) or (is_other_thing and predicate == "has"):
        return False
    if predicate in ("named", "aged", "works_as") and subject.owner and subject.kind != "person":
        return False
    if wording.takes == "own_name":
        return subject.is_speaker and verb.tense == "present"
    if wording.takes == "nothing" and wording.change == "states":
        # "There" is where they work or live now, unless the message has named another place.
        is_alone = statement.text.text.strip() == statement.text.text[statement.sentence.start : statement.sentence.end]
        return verb.phase == "ends" and is_alone and not any(map(is_name_word, statement.sentence.words))
    is_dated = statement.when.at is not None and wording.relation.category != "goal"
    is_occasion = (verb.tense != "present" or is_dated) and not verb.is_former and not verb.phase
    if wording.change == "states" and (is_occasion or (verb.is_progressive and predicate == "has")):
        is_biography = is_other_thing and wording.takes == "job"
        return (
            predicate not in ONCE_IN_THE_PAST and wording.takes not in ("school", "sure_company") and not is_biography
        )
    return True


def _assertions(statement: AssertedClause, wording: Wording, objects: list[Object]) -> list[Assertion] | None:
    relation = wording.relation
    timing = _timing(statement, relation, wording.change)
    if timing is None:
        return [] if wording.change == "ends" or statement.verb.is_negated else None
    if statement.subject.kind in ("thing", "organisation", "place") and relation.predicate in OF_PEOPLE:
        if statement.verb.base == "be" and relation.predicate == "lives_in":
            return None
        if not statement.subject.owned and statement.subject.kind != "organisation":
            statement = statement._replace(subject=statement.subject._replace(kind="person"))
    if relation.predicate == "practises" and timing.stance == "past":
        return [each for found in objects for each in given_up(statement, found, timing)]
    made = [each for found in objects for each in related(statement, relation, found, timing)]
    return [
        *made,
        *_beside(statement, relation, objects[-1], timing),
        *_origin(statement, relation, objects[-1], timing),
    ]


def _timing(statement: AssertedClause, relation: KnownRelation, change: Change) -> Timing | None:
    timing = timing_of(statement, change)
    if timing and relation.predicate in TIMELESS:
        return Timing(timing.stance, is_ongoing=timing.stance == "holds")
    if timing is None and relation.category in ("hobby", "preference") and statement.verb.is_progressive:
        return None if statement.verb.is_negated or change == "ends" else Timing(is_ongoing=True)
    return timing


def _beside(statement: AssertedClause, relation: KnownRelation, found: Object, timing: Timing) -> Iterator[Assertion]:
    if timing.stance == "denied":
        return
    rest = statement.verb.rest
    # One who is promoted at a hospital did not just join it.
    if statement.verb.base == "become" or "promoted" in lowered(rest):
        timing = Timing(is_ongoing=True)
    for preposition, takes, predicate in BESIDE.get(relation.predicate, []):
        words = statement.clause.body if takes == "date" else _after_word(rest, preposition, found)
        for other in islice(READERS[takes](words), 1):
            yield from related(statement, RELATIONS[predicate], other, timing)


def _origin(statement: AssertedClause, relation: KnownRelation, found: Object, timing: Timing) -> Iterator[Assertion]:
    """The Marlby of "I moved from Marlby to Fenwold"."""
    takes = {"lives_in": "place", "works_at": "company"}.get(relation.predicate)
    if takes and timing.stance == "holds" and statement.verb.base in ("move", "relocate", "switch", "emigrate"):
        for origin in islice(READERS[takes](_after_word(statement.verb.rest, "from", found)), 1):
            yield from related(statement, relation, origin, Timing("past", end=timing.start))


def _after_word(words: Words, preposition: str, taken: Object) -> Words:
    for place, word in enumerate(words):
        if (
            word.low == preposition
            and word not in taken.words
            and not any(w in taken.words for w in words[place + 1 : place + 3])
        ):
            return words[place + 1 :]
    return ()


def given_up(statement: AssertedClause, found: Object, timing: Timing) -> Iterator[Assertion]:
    head = found.value[-1]
    held = next((predicate for predicate, name in HABIT_LISTS.items() if head.lemma in listed(name)), "practises")
    is_pastime = held == "plays" or head.low.endswith("ing") or head.lemma in listed("pastimes")
    for predicate in (*HABITS, "likes") if is_pastime else HABITS:
        fact = FactDraft(predicate, "do" if predicate == "does" else predicate.removesuffix("s"), "hobby", found)
        yield assertion(statement, fact, timing if predicate == held else Timing("denied", end=timing.end))


def _left(statement: AssertedClause) -> list[Assertion] | None:
    """One leaves a town, a job or a school in the same words. A denial ends whichever held, and invents no past."""
    verb = statement.verb
    is_gone = verb.base == "be" and verb.phase == "ends" and lowered(verb.rest[:1]) in ("at", "with", "in")
    name = proper_name(verb.rest[is_gone:]) if is_gone or verb.base == "leave" else ()
    rest = after(verb.rest, name) if name else ()
    if not name or lowered(rest[:1]) in ("at", "in", "with", "on", "'s"):
        return None
    if (timing := timing_of(statement, "ends")) is None:
        return []
    made: list[Assertion] = []
    surest = _surest_tie(name)
    for predicate, kind in TIES.items():
        own_timing = timing if predicate == surest else timing._replace(stance="denied")
        made += related(statement, RELATIONS[predicate], Object(name, name, kind), own_timing)
    if surest and lowered(rest[:1]) == "for" and (successor := proper_name(rest[1:])):
        found = Object(successor, successor, TIES[surest])
        made += related(statement, RELATIONS[surest], found, Timing(start=timing.end))
    return made


def _surest_tie(name: Words) -> str | None:
    if any(word.low in listed("school_words") for word in name):
        return None
    if name[-1].low in listed("organisation_words"):
        return "works_at"
    if kind_of(name) == "place" and (len(name) > 1 or name[0].in_dictionary or TOWN_ENDING.search(name[0].low)):
        return "lives_in"
    return "works_at" if len(name) > 1 and kind_of(name) != "person" else None
