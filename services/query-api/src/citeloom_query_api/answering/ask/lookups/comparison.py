"""Two methods side by side."""

import regex

from citeloom_query_api.answering.ask.lookups.draft import Draft, Finding, LookupContext, lacking, listed
from citeloom_query_api.answering.ask.lookups.numbers import MAX_LEADERBOARDS, provenance
from citeloom_query_api.answering.ask.lookups.rankings import at_cells, number, rankings_with, unmet_metrics
from citeloom_query_api.answering.questions.parser import Question

_BETTER = regex.compile(
    r"(?i)\b(?:better|stronger|faster|quicker|superior|ahead|more accurate|beat\w*|wins?|tops?"
    r"|out(?:perform|scor|do|did)\w*|surpass\w*|exceed\w*|improve\w*|overt[ao]\w*)\b"
)
_WORSE = regex.compile(
    r"(?i)\b(?:worse|weaker|slower|inferior|behind|less accurate|los[et]s?|trail\w*|underperform\w*)\b"
)
_HIGHER, _LOWER = regex.compile(r"(?i)\bhigher\b"), regex.compile(r"(?i)\blower\b")
_PASSIVE = regex.compile(r"(?i)\bby(?: the)?\s*$")
# No leaderboard ranks these, unless one has the word in its metric's name.
_OTHER_QUALITY = regex.compile(
    r"(?i)\b(?:older|newer|earlier|smaller|larger|bigger|lighter|simpler|cheaper|memory|parameters|size)\b"
)


async def comparison(question: Question, context: LookupContext) -> Draft:
    first, second, *others = question.all("work")
    ranked = (await rankings_with([first, second], question, context))[:MAX_LEADERBOARDS]
    if quality := _OTHER_QUALITY.search(question.rest):
        ranked = [(ranking, rows) for ranking, rows in ranked if quality[0].lower() in str(ranking.leaderboard).lower()]
    if not ranked:
        return lacking(f"No leaderboard that fits the question has both {first.name} and {second.name}.")
    differences = [ours.value - theirs.value for _, (ours, theirs) in ranked]
    margins = [ranking.sign * difference for (ranking, _), difference in zip(ranked, differences, strict=True)]
    findings = [
        Finding(
            f"On {ranking.leaderboard}, {ours.method.name} has {number(ours)}{provenance(ours, context)} and "
            f"{theirs.method.name} has {number(theirs)}{provenance(theirs, context)}.",
            at_cells(ours, theirs),
        )
        for ranking, (ours, theirs) in ranked
    ]
    everywhere = [pointer for finding in findings for pointer in finding.pointers]
    lead = Finding(_who_leads(first.name, second.name, margins), everywhere)
    notes = unmet_metrics([ranking for ranking, _ in ranked], question, context)
    verdict = None if notes or others else _verdict(question, margins, differences)
    if others:
        notes.append(f"Two are compared at a time, so ask again for {listed(each.name for each in others)}.")
    return Draft([lead, *findings], verdict, notes)


def _tally(margins: list[float]) -> tuple[int, int]:
    return sum(margin > 0 for margin in margins), sum(margin < 0 for margin in margins)


def _who_leads(first: str, second: str, margins: list[float]) -> str:
    wins, losses = _tally(margins)
    if wins == losses:
        return f"Neither {first} nor {second} is ahead more often than the other."
    ahead, behind = (first, second) if wins > losses else (second, first)
    extent = f" on {max(wins, losses)} of {len(margins)} leaderboards" if len(margins) > 1 else ""
    return f"{ahead} is ahead of {behind}{extent}."


def _verdict(question: Question, margins: list[float], differences: list[float]) -> bool | None:
    """None for an even split, or a question that names no direction. A higher latency is no better one."""
    for words, values, sign in (
        (_WORSE, margins, -1),
        (_BETTER, margins, 1),
        (_LOWER, differences, -1),
        (_HIGHER, differences, 1),
    ):
        if words.search(question.rest):
            above, below = _tally(values)
            voice = -1 if _PASSIVE.search(question.between_works) else 1
            return None if above == below else sign * voice * (above - below) > 0
    return None
