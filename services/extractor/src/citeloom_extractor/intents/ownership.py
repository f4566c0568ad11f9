"""Whether a clause tells what the authors did. What other papers did is background, whatever the verb."""

from enum import IntEnum

import regex

from citeloom_extractor.intents.clauses import Clause
from citeloom_extractor.intents.masking import OTHER

_SURVEY_HEADING = regex.compile(r"introduction|background|literature|(?:related|prior|previous) \w", regex.IGNORECASE)
_PROCEDURE_HEADING = regex.compile(r"method|approach|experiment|set-?up|setting|implementation", regex.IGNORECASE)
_PASSIVE = regex.compile(r"\b(?:is|are|was|were) (?:(?:then|also|first) )?\w{2,20}ed\b")


class Ownership(IntEnum):
    NONE = 0
    # In the passive, as many fields describe their own work, and not under a heading that surveys that of others.
    POSSIBLE = 1
    # Under a heading such as "Method", with no other work cited before it that could be the subject.
    IMPLIED = 2
    # With "we", "our" or "this paper".
    STATED = 3


def ownership_of(clause: Clause, section: str | None) -> Ownership:
    if clause.is_own_work:
        return Ownership.STATED
    heading = section or ""
    if _SURVEY_HEADING.search(heading) or _opens_with_citation(clause):
        return Ownership.NONE
    if _PROCEDURE_HEADING.search(heading) and OTHER not in clause.before:
        return Ownership.IMPLIED
    return Ownership.POSSIBLE if _PASSIVE.search(clause.text) else Ownership.NONE


def _opens_with_citation(clause: Clause) -> bool:
    """As in "Reed et al. (2020) use ...", where the cited authors are the subject."""
    return not clause.before or clause.before[0] == OTHER
