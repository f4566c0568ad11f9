"""Statements in the wording of a known relation, such as "I have moved to Fenwold"."""

from collections.abc import Iterator
from dataclasses import replace

from citeloom_common.memory.assertions import Assertion
from citeloom_extractor.assertions.lexicon import listed
from citeloom_extractor.assertions.model import Words, lowered
from citeloom_extractor.assertions.names import kind_of
from citeloom_extractor.assertions.objects import GAMES, READERS, Object, proper_name
from citeloom_extractor.assertions.phrases import after
from citeloom_extractor.assertions.relations import RELATIONS, Change, Relation, Wording, wordings_in
from citeloom_extractor.assertions.statements import Fact, Statement, Timing, assertion, timing_of

# What else a statement tells by a phrase beside its object: "I work at Dunmore Rail as a driver".
BESIDE = {
    "works_at": [("as", "works_as")],
    "works_as": [("at", "works_at"), ("for", "works_at"), ("with", "works_at")],
    "studies": [("at", "studies_at")],
}
# "I loved the film" and "I played chess" tell of one occasion, and not of something that has ended.
ONCE_IN_THE_PAST = frozenset({"likes", "dislikes", "plays", "practises", "learns", "has", "wants_to", "plans_to"})
# Their dates are part of what is said, or say nothing of when it became true.
TIMELESS = frozenset({"born_on", "born_in", "comes_from", "wants_to", "plans_to"})
# To give something up ends whichever of these held.
HABITS = ("practises", "plays", "learns", "drinks", "eats", "does")
OF_PEOPLE = frozenset(RELATIONS) - {"has", "is", "comes_from", "plans_to"}


def known_assertions(statement: Statement) -> list[Assertion] | None:
    """None if the statement is in no known wording. Empty if it is, and asserts nothing of that relation."""
    verb = statement.verb
    if verb.is_negated and verb.base in ("stand", "bear"):
        verb = replace(verb, base="hate", is_negated=False, is_ability=False)
        statement = statement._replace(verb=verb)
    if verb.is_ability and verb.base not in ("speak", "play"):
        return None
    for wording, place in wordings_in(verb.base, verb.rest):
        words = statement.clause.body if wording.takes == "date" else verb.rest[place:]
        if _applies(statement, wording) and (objects := list(READERS[wording.takes](words))):
            return _assertions(statement, wording, objects)
    return _born(statement) or _left(statement)


def related(statement: Statement, relation: Relation, found: Object, timing: Timing) -> Iterator[Assertion]:
    """The assertion of one relation, and the denial of its opposite."""
    is_sideline = statement.verb.is_sideline and relation.sideline and timing.stance == "holds"
    predicate = relation.sideline if is_sideline and relation.sideline else relation.predicate
    fact = Fact(predicate, relation.says, relation.category, found)
    if relation.predicate == "likes" and timing.stance == "denied":
        yield assertion(statement, fact._replace(predicate="dislikes", says="dislike"), Timing(is_ongoing=True))
    yield assertion(statement, fact, timing)
    if relation.opposite and timing.stance == "holds":
        opposite = RELATIONS[relation.opposite]
        yield assertion(statement, fact._replace(predicate=opposite.predicate, says=opposite.says), Timing("denied"))
    if relation.sideline and timing.stance != "holds" and found.words:
        yield assertion(statement, fact._replace(predicate=relation.sideline), Timing("denied", end=timing.end))


def _applies(statement: Statement, wording: Wording) -> bool:
    verb, predicate = statement.verb, wording.relation.predicate
    if statement.subject.is_common and predicate in OF_PEOPLE:
        return False
    if predicate in ("named", "aged", "works_as") and statement.subject.owner and statement.subject.kind != "person":
        return False
    if wording.takes == "own_name" and not (statement.subject.is_speaker and verb.tense == "present"):
        return False
    is_occasion = (verb.tense != "present" or statement.when.at is not None) and not verb.is_former and not verb.phase
    is_passing = is_occasion or (verb.is_progressive and predicate == "has")
    if wording.change == "states" and is_passing:
        return predicate not in ONCE_IN_THE_PAST and wording.takes not in ("school", "sure_company")
    return True


def _assertions(statement: Statement, wording: Wording, objects: list[Object]) -> list[Assertion] | None:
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
    return [*made, *_beside(statement, relation, objects[-1], timing)]


def _timing(statement: Statement, relation: Relation, change: Change) -> Timing | None:
    timing = timing_of(statement, change)
    if timing and relation.predicate in TIMELESS:
        return Timing(timing.stance, is_ongoing=timing.stance == "holds")
    if timing is None and relation.category in ("hobby", "preference") and statement.verb.is_progressive:
        return None if statement.verb.is_negated or change == "ends" else Timing(is_ongoing=True)
    return timing


def _beside(statement: Statement, relation: Relation, found: Object, timing: Timing) -> Iterator[Assertion]:
    rest = statement.verb.rest
    for preposition, predicate in BESIDE.get(relation.predicate, []) if timing.stance != "denied" else []:
        words = _after_word(rest, preposition, found)
        if other := next(
            READERS["company" if preposition in ("for", "with") else RELATIONS[predicate].takes](words), None
        ):
            # One who stops being a nurse at a hospital leaves both, but one who is promoted there did not just join.
            is_same_post = statement.verb.base == "become" or "promoted" in lowered(rest)
            yield from related(
                statement, RELATIONS[predicate], other, Timing(is_ongoing=True) if is_same_post else timing
            )
    if relation.predicate in ("lives_in", "works_at") and timing.stance == "holds" and statement.verb.base != "be":
        origin = next(
            READERS["place" if relation.predicate == "lives_in" else "company"](_after_word(rest, "from", found)), None
        )
        if origin and not timing.is_ongoing and not statement.is_ahead:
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


def given_up(statement: Statement, found: Object, timing: Timing) -> Iterator[Assertion]:
    head = found.value[-1].lemma
    held = (
        "plays"
        if head in GAMES
        else "drinks"
        if head in listed("drinks")
        else "eats"
        if head in listed("foods")
        else "practises"
    )
    is_pastime = held == "plays" or found.value[-1].low.endswith("ing") or head in listed("pastimes")
    for predicate in (*HABITS, "likes") if is_pastime else HABITS:
        fact = Fact(predicate, "do" if predicate == "does" else predicate.removesuffix("s"), "hobby", found)
        yield assertion(statement, fact, timing if predicate == held else Timing("denied", end=timing.end))


def _born(statement: Statement) -> list[Assertion] | None:
    if statement.verb.base != "be" or lowered(statement.verb.rest[:1]) != "born":
        return None
    return [
        each
        for found in READERS["date"](statement.clause.body)
        for each in related(statement, RELATIONS["born_on"], found, Timing(is_ongoing=True))
    ] or None


def _left(statement: Statement) -> list[Assertion] | None:
    """One leaves a town, a job or a school in the same words. A denial ends whichever held, and invents no past."""
    name = proper_name(statement.verb.rest) if statement.verb.base == "leave" else ()
    if not name or any(word.low in ("at", "in", "with", "on", "'s") for word in after(statement.verb.rest, name)[:1]):
        return None
    if (timing := timing_of(statement, "ends")) is None:
        return []
    is_school = any(word.low in listed("school_words") for word in name)
    is_company = next(READERS["sure_company"](name), None) or (kind_of(name) == "organisation" and len(name) > 1)
    surest = (
        None
        if is_school
        else "works_at"
        if is_company
        else "lives_in"
        if name[-1].entity == "GPE"
        else "works_at"
        if len(name) > 1 and kind_of(name) != "place"
        else None
    )
    made = []
    for predicate in ("works_at", "lives_in", "studies_at"):
        found = Object(name, name, "place" if predicate == "lives_in" else "organisation")
        stance = timing if predicate == surest else timing._replace(stance="denied")
        made += related(statement, RELATIONS[predicate], found, stance)
    return made
