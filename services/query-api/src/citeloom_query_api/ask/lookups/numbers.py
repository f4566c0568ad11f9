"""Leaderboards, one method's results, and two methods side by side."""

from citeloom_common.boards.rows import Row
from citeloom_query_api.ask.lookups.draft import Desk, Draft, Finding, lacking, listed
from citeloom_query_api.ask.lookups.placings import Contest, at_cells, contests, number, placings
from citeloom_query_api.ask.understanding.question import Question

MAX_ROWS = 10
MAX_BOARDS = 8
MAX_OTHER_BOARDS = 5


def provenance(row: Row, desk: Desk) -> str:
    """Whose number it is, where that is not simply the proposer's."""
    remarks = ["an ensemble"] if row.run.is_ensemble else []
    if row.correction:
        remarks.append(f"corrected from {number(row.run)} by an erratum")
    if row.standing != "proposer":
        verb = "run by" if row.standing == "independent" else "quoted in"
        remarks.append(f"{verb} {_undated(row, desk)}")
    return f" ({', '.join(remarks)})" if remarks else ""


def _undated(row: Row, desk: Desk) -> str:
    paper = desk.paper(row.run.paper_id)
    return f"the {paper.short_name} paper" if paper else "another paper"


async def leaderboard(question: Question, desk: Desk) -> Draft:
    subject = question.one("dataset")
    found = await contests(subject.entity, question, desk) if subject.entity else []
    if not found:
        return lacking(f"No result on {subject.name} has been read from the library's tables.")
    (board, rows, sign), *others = found
    order = "" if sign > 0 else ", where lower is better"
    findings = [
        Finding(f"{rank}. {row.method.name}: {number(row)}{provenance(row, desk)}.", at_cells(row))
        for rank, row in enumerate(rows[:MAX_ROWS], 1)
    ]
    if len(rows) > 1:
        lead = f"{rows[0].method.name} leads {len(rows)} methods on {board}{order}, with {number(rows[0])}."
    else:
        lead = f"{rows[0].method.name} has the only result on {board}: {number(rows[0])}."
    notes = (
        [f"There are also boards for {listed((each.board for each in others), MAX_OTHER_BOARDS)}."] if others else []
    )
    return Draft([Finding(lead, at_cells(rows[0])), *(findings if len(rows) > 1 else [])], notes=notes)


async def results(question: Question, desk: Desk) -> Draft:
    subject, dataset = question.one("work"), question.any("dataset")
    placed = await placings([subject], question, desk)
    if not placed:
        where = f" on {dataset.name}" if dataset else ""
        return lacking(f"No result of {subject.name}{where} has been read from the library's tables.", verdict=False)
    findings = [Finding(_standing(contest, row, desk), at_cells(row)) for contest, (row,) in placed[:MAX_BOARDS]]
    return Draft(findings, verdict=True)


def _standing(contest: Contest, row: Row, desk: Desk) -> str:
    place = f", in place {contest.rows.index(row) + 1} of {len(contest.rows)}" if len(contest.rows) > 1 else ""
    return f"{row.method.name} has {number(row)} on {contest.board}{provenance(row, desk)}{place}."


async def comparison(question: Question, desk: Desk) -> Draft:
    first, second = question.all("work")[:2]
    placed = (await placings([first, second], question, desk))[:MAX_BOARDS]
    if not placed:
        return lacking(f"{first.name} and {second.name} have no results on the same board.")
    margins = [contest.sign * (ours.value - theirs.value) for contest, (ours, theirs) in placed]
    wins, losses = sum(margin > 0 for margin in margins), sum(margin < 0 for margin in margins)
    findings = [
        Finding(
            f"On {contest.board}, {ours.method.name} has {number(ours)}{provenance(ours, desk)} and "
            f"{theirs.method.name} has {number(theirs)}{provenance(theirs, desk)}.",
            at_cells(ours, theirs),
        )
        for contest, (ours, theirs) in placed
    ]
    everywhere = [pointer for finding in findings for pointer in finding.pointers]
    lead = Finding(_who_leads(first.name, second.name, wins, losses, len(placed)), everywhere)
    return Draft([lead, *findings], verdict=losses > wins if _asks_if_worse(question) else wins > losses)


def _who_leads(first: str, second: str, wins: int, losses: int, boards: int) -> str:
    if wins == losses:
        return f"Neither {first} nor {second} is ahead more often than the other."
    ahead, behind = (first, second) if wins > losses else (second, first)
    return f"{ahead} is ahead of {behind}" + (f" on {max(wins, losses)} of {boards} boards." if boards > 1 else ".")


def _asks_if_worse(question: Question) -> bool:
    """Also in the passive: "Is Quillnet beaten by ReedRank?"."""
    words = question.rest.lower().split()
    return any(word in words for word in ("worse", "weaker", "behind", "slower", "inferior", "less", "lose", "by"))
