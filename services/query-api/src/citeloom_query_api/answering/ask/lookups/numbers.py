"""Leaderboards, and one method's results."""

import regex

from citeloom_domain.research.leaderboards.rows import RankedMethod
from citeloom_query_api.answering.ask.lookups.draft import Draft, Finding, LookupContext, lacking, listed
from citeloom_query_api.answering.ask.lookups.rankings import (
    Ranking,
    at_cells,
    number,
    rankings_on,
    rankings_with,
    unmet_metrics,
)
from citeloom_query_api.answering.questions.examples import NUMBER_WORDS
from citeloom_query_api.answering.questions.parser import Question

MAX_ROWS = 10
MAX_LEADERBOARDS = 8
MAX_OTHER_LEADERBOARDS = 5
_TOP = regex.compile(rf"(?i)\b(?:top|best)[ -](?P<count>[1-9]|{'|'.join(NUMBER_WORDS[1:])})\b(?!-)")
_LAST = regex.compile(r"(?i)\b(?:worst|weakest|slowest|bottom)\b")


def provenance(row: RankedMethod, context: LookupContext) -> str:
    """Whose number it is, where that is not simply the proposer's."""
    remarks = ["an ensemble"] if row.result.is_ensemble else []
    if row.correction:
        remarks.append(f"corrected from {number(row.result)} by an erratum")
    if row.standing != "proposer":
        verb = "run by" if row.standing == "independent" else "quoted in"
        remarks.append(f"{verb} {_undated(row, context)}")
    return f" ({', '.join(remarks)})" if remarks else ""


def _undated(row: RankedMethod, context: LookupContext) -> str:
    paper = context.paper(row.result.paper_id)
    return f"the {paper.short_name} paper" if paper else "another paper"


async def leaderboard(question: Question, context: LookupContext) -> Draft:
    subject = question.one("dataset")
    found = await rankings_on(subject.entity, question, context) if subject.entity else []
    if not found:
        return lacking(f"No result on {subject.name} has been read from the library's tables.")
    (key, rows, sign), *others = found
    order = "" if sign > 0 else ", where lower is better"
    findings = [
        Finding(f"{rank}. {row.method.name}: {number(row)}{provenance(row, context)}.", at_cells(row))
        for rank, row in enumerate(rows[: _rows_wanted(question)], 1)
    ]
    if len(rows) > 1:
        lead = f"{rows[0].method.name} leads {len(rows)} methods on {key}{order}, with {number(rows[0])}."
    else:
        lead = f"{rows[0].method.name} has the only result on {key}: {number(rows[0])}."
    findings = [Finding(lead, at_cells(rows[0])), *(findings if len(rows) > 1 else [])]
    if len(rows) > 1 and _LAST.search(question.rest):
        last = f"{rows[-1].method.name} is last on {key}, with {number(rows[-1])}{provenance(rows[-1], context)}."
        findings.insert(0, Finding(last, at_cells(rows[-1])))
    notes = unmet_metrics(found, question, context)
    if others:
        notes.append(
            f"There are also leaderboards for {listed((each.leaderboard for each in others), MAX_OTHER_LEADERBOARDS)}."
        )
    return Draft(findings, notes=notes)


def _rows_wanted(question: Question) -> int:
    count = match["count"].lower() if (match := _TOP.search(question.rest)) else str(MAX_ROWS)
    return int(count) if count.isdigit() else NUMBER_WORDS.index(count)


async def results(question: Question, context: LookupContext) -> Draft:
    subject, dataset = question.one("work"), question.any("dataset")
    ranked = await rankings_with([subject], question, context)
    if not ranked:
        where = f" on {dataset.name}" if dataset else ""
        return lacking(f"No such result of {subject.name}{where} has been read from the library's tables.", False)
    findings = []
    for ranking, (best,) in ranked[:MAX_LEADERBOARDS]:
        # Another paper's run of some size may be the best, and its own paper's number is still wanted.
        own = ranking.proposers_row(subject) or best
        rows = [best] if own == best else [own, best]
        findings += [Finding(_standing(ranking, row, context), at_cells(row)) for row in rows]
    notes = unmet_metrics([ranking for ranking, _ in ranked], question, context)
    return Draft(findings, None if notes else True, notes)


def _standing(ranking: Ranking, row: RankedMethod, context: LookupContext) -> str:
    place = f", in place {ranking.rows.index(row) + 1} of {len(ranking.rows)}" if len(ranking.rows) > 1 else ""
    return f"{row.method.name} has {number(row)} on {ranking.leaderboard}{provenance(row, context)}{place}."
