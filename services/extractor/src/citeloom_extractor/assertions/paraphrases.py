"""Clauses that say a known thing in a roundabout way, put in its plain form: "Call me Orla", "Pellam hired me"."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

import regex

from citeloom_extractor.assertions.clauses import ADVERBS, FILLERS, Clause
from citeloom_extractor.assertions.model import ParsedWord, Words, lowered
from citeloom_extractor.assertions.names import name_at
from citeloom_extractor.assertions.objects import proper_name
from citeloom_extractor.assertions.phrases import PREPOSITIONS, after, noun_phrase
from citeloom_extractor.assertions.verb_phrases import Verb
from citeloom_extractor.assertions.verbs import base_and_form, past

CALLERS = frozenset({"you", "people", "everyone", "everybody", "friends", "they"})
# What an employer does to someone, and how they would say it themselves.
EMPLOYERS_DEEDS = {
    "hire": "hired by",
    "employ": "employed by",
    "fire": "fired by",
    "sack": "fired by",
    "lay": "fired by",
    "let": "fired by",
}
JOB_CHANGES = {"start": "start", "begin": "start", "end": "finish", "finish": "finish"}
DAYS = {"first day": "start", "last day": "finish", "final day": "finish"}
# They open a further description in "I am a baker living in Fenwold".
DESCRIBING_VERBS = {"living": "live", "working": "work", "studying": "study", "learning": "learn"}


def reworded(clause: Clause, previous: Clause | None) -> Clause:
    body = [word for word in FILLERS.removed_from(clause.body) if word.low not in ("can", "has", "have")]
    for rewording in (_done_to_me, _home, _long_stay, _changed, _job_change, _day_at_work):
        if len(body) > 1 and (plain := rewording(clause, body)):
            return plain
    return (previous and (_cleft(clause, previous) or _contrasted(clause, previous))) or clause


def with_gap_filled(words: Words, clause: Clause) -> Clause | None:
    """ "A fair I went to last week" tells that I went to a fair."""
    body = list(takewhile(lambda word: not word.is_mark, FILLERS.removed_from(clause.body)))
    said = [word for word in body if not word.is_time]
    is_gapped = bool(said) and said[0].tag == "VBD" and all(word.low in PREPOSITIONS for word in said[1:])
    if lowered(clause.subject) not in ("i", "we") or clause.is_continued or not is_gapped:
        return None
    before = words[: clause.subject[0].index]
    phrase = list(takewhile(lambda word: word.is_noun or word.tag == "JJ", reversed(before)))[::-1]
    if not phrase or phrase[0].index == 0 or words[phrase[0].index - 1].low not in ("a", "an", "this"):
        return None
    return clause._replace(body=[*said, words[phrase[0].index - 1], *phrase, *(word for word in body if word.is_time)])


def further_complements(verb: Verb) -> Iterator[Verb]:
    """In "I am Ilse, a dentist from Galway", each later part is read as if it followed the verb."""
    if verb.base != "be" or verb.is_negated or verb.tense != "present" or (verb.rest and verb.rest[0].tag == "VBN"):
        return
    for place, word in enumerate(verb.rest):
        following = verb.rest[place + 1 :]
        if word.low.endswith("-year-old"):
            yield replace(verb, rest=[*_as(word, "a"), word])
        elif word.low in (",", "and") and following and not following[0].has_capital:
            yield replace(verb, rest=following)
        elif place and word.low in ("from", "based", "married"):
            yield replace(verb, rest=verb.rest[place:])
        elif word.low == "who" and following:
            yield replace(verb, base=base_and_form(following[0])[0], rest=following[1:])
        elif place and word.low in DESCRIBING_VERBS:
            yield replace(verb, base=DESCRIBING_VERBS[word.low], rest=following)


def _done_to_me(clause: Clause, body: Words) -> Clause | None:
    (base, form), me, rest = base_and_form(body[0]), body[1], body[2:]
    if me.low != "me":
        return None
    if base == "call" and (not clause.subject or clause.subject[-1].low in CALLERS) and proper_name(rest):
        return _mine(clause, "am called", rest)
    is_whole = base not in ("let", "lay") or lowered(rest[:1]) in ("off", "go")
    if base in EMPLOYERS_DEEDS and is_whole and proper_name(clause.subject):
        rest = rest[1:] if lowered(rest[:1]) in ("off", "go") else rest
        return _mine(
            clause,
            f"{'was' if form == 'past' or base == 'let' else 'am'} {EMPLOYERS_DEEDS[base]}",
            [*clause.subject, *rest],
        )
    return None


def _home(clause: Clause, body: Words) -> Clause | None:
    """ "I call Fenwold home", "Fenwold is home"."""
    is_mine = lowered(clause.subject) in ("i", "we") and body[0].low in ("call", "called", "made")
    place = proper_name(body[1:]) if is_mine else ()
    if place and lowered(after(body, place)[:3]).startswith(("home", "my home", "our home", "my new home")):
        is_done = clause.body[0].low == "called"
        return None if is_done else _mine(clause, "live in", [*place, *(word for word in body if word.is_time)])
    if lowered(body[:2]) == "is home" and proper_name(clause.subject) and all(word.is_mark for word in body[2:3]):
        return _mine(clause, "live in", clause.subject) if clause.subject[-1].entity != "PERSON" else None
    return None


def _long_stay(clause: Clause, body: Words) -> Clause | None:
    """ "I have been in Fenwold since 2019", but not "since Tuesday"."""
    time = lowered([word for word in (*clause.lead, *body) if word.is_time])
    verb = {"been in": "have lived in", "been at": "have worked at"}.get(lowered(body[:2]))
    is_long = regex.search(r"^(?:since|for) .*(?:year|month|\d{4})", time) is not None
    if verb and is_long and lowered(clause.subject) in ("i", "we") and name_at(body[2:]):
        return _mine(clause, verb, body[2:])
    return None


def _changed(clause: Clause, body: Words) -> Clause | None:
    """ "I changed my email to ..." is "my email changed to ..."."""
    is_change = base_and_form(body[0]) in (("change", "past"), ("switch", "past"), ("update", "past"))
    owned = noun_phrase(body[1:]) if is_change and body[1].low == "my" and lowered(clause.subject) in ("i", "") else ()
    if owned and lowered(rest := after(body, owned)).startswith(("to ", "from ")):
        return Clause(clause.lead, owned, [*_as(body[0], "changed"), *rest])
    return None


def _job_change(clause: Clause, body: Words) -> Clause | None:
    """ "My job at Pellam starts on Monday"."""
    base, form = base_and_form(body[0])
    at = next((place for place, word in enumerate(clause.subject) if word.low in ("at", "with")), 0)
    is_job = at and clause.subject[0].low == "my" and clause.subject[at - 1].low in ("job", "role", "contract", "time")
    if not is_job or base not in JOB_CHANGES:
        return None
    verb = past(JOB_CHANGES[base]) if form == "past" else JOB_CHANGES[base]
    return _mine(clause, f"{verb} at", [*clause.subject[at + 1 :], *body[1:]])


def _day_at_work(clause: Clause, body: Words) -> Clause | None:
    """ "Today was my first day at Pellam", "my last day at Pellam is Friday"."""
    words = [*clause.subject, *body]
    for place, word in enumerate(words):
        verb = DAYS.get(lowered(words[place + 1 : place + 3])) if word.low == "my" else None
        rest = words[place + 3 :]
        rest = rest[1:] if lowered(rest[:1]) == "working" else rest
        if verb and lowered(rest[:1]) in ("at", "with") and (employer := proper_name(rest[1:])):
            is_over = any(each.low in ("was", "had") for each in body[:1])
            times = [each for each in words if each.is_time]
            return _mine(clause, f"{past(verb) if is_over else verb} at", [*employer, *times])
    return None


def _cleft(clause: Clause, previous: Clause) -> Clause | None:
    """ "Fenwold is where I live"."""
    said = lowered([word for word in FILLERS.removed_from(clause.body) if not word.is_mark])
    verb = {"live": "live in", "am living": "live in", "am based": "live in", "work": "work at"}.get(said)
    is_cleft = lowered([*previous.body, *clause.lead, *clause.subject]) == "is where i"
    return _mine(clause, verb, previous.subject) if verb and is_cleft and proper_name(previous.subject) else None


def _contrasted(clause: Clause, previous: Clause) -> Clause | None:
    """After "I used to live in Marlby", "now I am in Fenwold" and "now it is Fenwold" borrow what they leave out."""
    if not any(word.low in ("now", "nowadays", "days") for word in (*clause.lead, *clause.body)):
        return None
    body = [word for word in clause.body if word.low not in ADVERBS - {"not", "no", "longer"}]
    if lowered(clause.subject) == "it" and lowered(previous.subject[:1]) == "my":
        is_former = any(word.low in ("was", "used") for word in previous.body[:2])
        return clause._replace(subject=previous.subject) if is_former else None
    verbs = {base_and_form(word)[0] for word in previous.body[:4]}
    if any(word.lemma == "job" for word in previous.body):
        verbs.add("work")
    for verb, openings in (("live", ("am in",)), ("work", ("am at", "am with"))):
        if verb in verbs and lowered(body[:2]) in openings:
            return _mine(clause, f"{verb} {'in' if verb == 'live' else 'at'}", body[2:])
    return None


def _mine(clause: Clause, verb: str, rest: Words) -> Clause:
    return Clause(clause.lead, _as(clause.body[0], "I"), [*_as(clause.body[0], verb), *rest])


def _as(word: ParsedWord, wording: str) -> list[ParsedWord]:
    return [
        replace(word, text=part.lower(), low=part.lower(), lemma=part.lower(), tag="VB") for part in wording.split()
    ]
