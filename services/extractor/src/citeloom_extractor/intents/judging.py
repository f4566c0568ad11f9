"""Judges why a work is cited, from the citing sentence alone."""

from typing import NamedTuple

from citeloom_common.research.terms import Intent
from citeloom_extractor.intents.clauses import clauses_of
from citeloom_extractor.intents.cues import find_cue
from citeloom_extractor.intents.masking import mask_citations
from citeloom_extractor.intents.usage import kind_of_use


class Judgement(NamedTuple):
    intent: Intent
    confidence: float
    # "rule:<name>" or "model:<name>".
    origin: str


def judge_citation(sentence: str, marker: tuple[int, int] | None = None, section: str | None = None) -> Judgement:
    """`marker` is the extent of the citation within `sentence`, and `section` the heading above it."""
    for clause in clauses_of(mask_citations(sentence, marker)):
        if cue := find_cue(clause):
            intent = kind_of_use(clause) if cue.intent == "uses_method" else cue.intent
            return Judgement(intent, 0.85, f"rule:{cue.name}")
    return Judgement("background", 0.5, "rule:no_cue")
