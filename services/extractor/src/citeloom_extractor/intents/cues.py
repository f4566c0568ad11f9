"""Phrases in which authors say outright what they do with a cited work.

Patterns are matched against a clause's lower-case words, each followed by one space, with @ for the citation.
"""

from typing import NamedTuple

import regex

from citeloom_common.research.terms import Intent
from citeloom_extractor.intents.clauses import Clause


class Cue(NamedTuple):
    name: str
    intent: Intent
    pattern: regex.Pattern[str]


def _cue(name: str, intent: Intent, pattern: str) -> Cue:
    return Cue(name, intent, regex.compile(rf"(?<![^ ])(?:{pattern}) "))


CUES = (
    _cue("we_use", "uses_method", r"we (?:use|used|adopt|follow|evaluate on)"),
    _cue("we_compare", "compares_against", r"we compared?"),
    _cue("we_reproduce", "reproduces", r"we reproduced?"),
)


def find_cue(clause: Clause) -> Cue | None:
    before = " ".join(clause.before).lower() + " "
    return next((cue for cue in CUES if cue.pattern.search(before)), None)
