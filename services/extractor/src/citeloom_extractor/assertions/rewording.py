"""Clauses that speak of the writer without "I" for a subject, put in that form: "Call me Orla", "Pellam hired me"."""

from dataclasses import replace

from citeloom_extractor.assertions.clauses import ADVERBS, Clause
from citeloom_extractor.assertions.model import Word, lowered
from citeloom_extractor.assertions.objects import proper_name
from citeloom_extractor.assertions.verbs import base_and_form

CALLERS = frozenset({"you", "people", "everyone", "everybody", "friends", "they"})
# What an employer does to someone, and how they would say it themselves.
EMPLOYERS_DEEDS = {
    "hire": "hired by",
    "employ": "employed by",
    "fire": "fired by",
    "sack": "fired by",
    "lay": "fired by",
}


def reworded(clause: Clause) -> Clause:
    body = [word for word in clause.body if word.low not in ADVERBS - {"not", "never"} | {"can", "has", "have"}]
    if len(body) < 2 or body[1].low != "me":
        return clause
    (base, form), me, rest = base_and_form(body[0]), body[1], body[2:]
    if base == "call" and (not clause.subject or clause.subject[-1].low in CALLERS) and proper_name(rest):
        return Clause(clause.lead, _as(me, "I"), [*_as(body[0], "am called"), *rest])
    if base in EMPLOYERS_DEEDS and proper_name(clause.subject):
        verb = _as(body[0], f"{'was' if form == 'past' else 'am'} {EMPLOYERS_DEEDS[base]}")
        rest = rest[1:] if lowered(rest[:1]) == "off" else rest
        return Clause(clause.lead, _as(me, "I"), [*verb, *clause.subject, *rest])
    return clause


def _as(word: Word, wording: str) -> list[Word]:
    return [replace(word, text=part, low=part.lower(), lemma=part.lower(), tag="VB") for part in wording.split()]
