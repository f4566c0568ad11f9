"""Finds the cue that governs a citation."""

from citeloom_extractor.intents.clauses import Clause
from citeloom_extractor.intents.cues import LEADING, TRAILING, Cue
from citeloom_extractor.intents.ownership import Ownership


def find_cue(clause: Clause, ownership: Ownership) -> Cue | None:
    # "We use Quillnet [1] as a baseline": what follows is the more exact.
    return _trailing_cue(clause) or _leading_cue(clause, ownership)


def _trailing_cue(clause: Clause) -> Cue | None:
    text = " ".join(clause.after).lower()
    for cue in TRAILING:
        match = cue.pattern.search(text)
        if match and cue.reach(clause.after[: text.count(" ", 0, match.start())]):
            return cue
    return None


def _leading_cue(clause: Clause, ownership: Ownership) -> Cue | None:
    text = " ".join(clause.before).lower()
    found = [(match.end(), cue) for cue in LEADING if ownership >= cue.needs for match in cue.pattern.finditer(text)]
    if not found:
        return None
    end, cue = max(found, key=lambda pair: pair[0])
    return cue if cue.reach(clause.before[text.count(" ", 0, end) + 1 :]) else None
