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


def provenance(row: RankedMethod, desk: LookupContext) -> str:
    """Whose number it is, where that is not simply the proposer's."""
    remarks = ["an ensemble"] if row.result.is_ensemble else []
    if row.correction:
        remarks.append(f"corrected from {number(row.result)} by an erratum")
    if row.standing != "proposer":
        verb = "run by" if row.standing == "independent" else "quoted in"
        remarks.append(f"{verb} {_undated(row, desk)}")
    return f" ({', '.join(remarks)})" if remarks else ""


def _undated(row: RankedMethod, desk: LookupContext) -> str:
    paper = desk.paper(row.result.paper_id)
    return f"the {paper.short_name} paper" if paper else "another paper"


async def leaderboard(question: Question, desk: LookupContext) -> Draft:
    subject = question.one("dataset")
    found = await rankings_on(subject.entity, question, desk) if subject.entity else []
    if not found:
        return lacking(f"No result on {subject.name} has been read from the library's tables.")
    (board, rows, sign), *others = found
    order = "" if sign > 0 else ", where lower is better"
    findings = [
        Finding(f"{rank}. {row.method.name}: {number(row)}{provenance(row, desk)}.", at_cells(row))
        for rank, row in enumerate(rows[: _rows_wanted(question)], 1)
    ]
    if len(rows) > 1:
        lead = f"{rows[0].method.name} leads {len(rows)} methods on {board}{order}, with {number(rows[0])}."
    else:
        lead = f"{rows[0].method.name} has the only result on {board}: {number(rows[0])}."
    findings = [Finding(lead, at_cells(rows[0])), *(findings if len(rows) > 1 else [])]
    if len(rows) > 1 and _LAST.search(question.rest):
        last = f"{rows[-1].method.name} is last on {board}, with {number(rows[-1])}{provenance(rows[-1], desk)}."
        findings.insert(0, Finding(last, at_cells(rows[-1])))
    notes = unmet_metrics(found, question, desk)
    if others:
        notes.append(
            f"There are also boards for {listed((each.leaderboard for each in others), MAX_OTHER_LEADERBOARDS)}."
        )
    return Draft(findings, notes=notes)


def _rows_wanted(question: Question) -> int:
    count = match["count"].lower() if (match := _TOP.search(question.rest)) else str(MAX_ROWS)
    return int(count) if count.isdigit() else NUMBER_WORDS.index(count)


async def results(question: Question, desk: LookupContext) -> Draft:
    subject, dataset = question.one("work"), question.any("dataset")
    placed = await rankings_with([subject], question, desk)
    if not placed:
        where = f" on {dataset.name}" if dataset else ""
        return lacking(f"No such result of {subject.name}{where} has been read from the library's tables.", False)
    findings = []
    for contest, (best,) in placed[:MAX_LEADERBOARDS]:
        # Another paper's run of some size may be the best, and its own paper's number is still wanted.
        own = contest.proposers_row(subject) or best
        rows = [best] if own == best else [own, best]
        findings += [Finding(_standing(contest, row, desk), at_cells(row)) for row in rows]
    notes = unmet_metrics([contest for contest, _ in placed], question, desk)
    return Draft(findings, None if notes else True, notes)


def _standing(contest: Ranking, row: RankedMethod, desk: LookupContext) -> str:
    place = f", in place {contest.rows.index(row) + 1} of {len(contest.rows)}" if len(contest.rows) > 1 else ""
    return f"{row.method.name} has {number(row)} on {contest.leaderboard}{provenance(row, desk)}{place}."
