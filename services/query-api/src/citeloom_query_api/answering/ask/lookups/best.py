"""Whether a method is the best: on the leaderboards that its paper claims, or else on its chief ones."""

import regex

from citeloom_common.graph.store import Row as Record
from citeloom_common.graph.store import queries_beside
from citeloom_domain.research.leaderboards.rows import RankedMethod
from citeloom_domain.research.results import is_earlier
from citeloom_query_api.answering.ask.lookups.draft import (
    Draft,
    Finding,
    LookupContext,
    Pointer,
    lacking,
    listed,
    quoted,
)
from citeloom_query_api.answering.ask.lookups.numbers import MAX_LEADERBOARDS
from citeloom_query_api.answering.ask.lookups.rankings import (
    MAX_DATASETS,
    Ranking,
    at_cells,
    number,
    rankings_on,
    rankings_with,
)
from citeloom_query_api.answering.questions.parser import Question
from citeloom_query_api.library.entities import Entity

QUERIES = queries_beside(__file__)

MAX_RIVALS = 3
RankedRow = tuple[Ranking, RankedMethod]
_UNBEATEN = regex.compile(r"(?i)\b(?:no|nobody|nothing|none|never|un(?:beat|surpass|match|rival)\w*)\b")
_AT_THE_TIME = regex.compile(r"(?i)\b(?:when (?:it|its paper|first|published)|at (?:the|that|its) time|back then)\b")


async def state_of_the_art(question: Question, context: LookupContext) -> Draft:
    subject = question.one("work")
    query = QUERIES["claims_to_be_best"]
    claims = await context.graph.rows(query, document_id=subject.paper.document_id) if subject.paper else []
    ranked = [] if question.any("dataset") else await _claimed(claims, question, context)
    ranked = ranked or [(ranking, row) for ranking, (row,) in await rankings_with([subject], question, context)]
    said = [_claim(claim) for claim in claims if _is_on_asked_data(claim, question)][:1]
    compared = [(ranking, row) for ranking, row in ranked if len(ranking.rows) > 1][:MAX_LEADERBOARDS]
    notes = []
    if _AT_THE_TIME.search(question.rest):
        compared = [(_until(ranking, row), row) for ranking, row in compared]
        notes = ["Numbers that were published after it are left out."]
    if not compared:
        draft = lacking(
            f"No table that was read sets {subject.name} against another method, so this cannot be checked."
        )
        draft.findings = said
        return draft
    lost = [(ranking, row) for ranking, row in compared if ranking.ahead_of(row)]
    won = [each for each in compared if each not in lost]
    findings = [*(_loss(*each, context) for each in lost), *(_win(*each) for each in won)]
    return Draft(
        [_summary(subject.name, lost, won), *findings[:2], *said, *findings[2:]],
        verdict=not lost,
        notes=notes if lost else [*notes, "Only the papers in this library were compared."],
    )


def _until(ranking: Ranking, own: RankedMethod) -> Ranking:
    return ranking._replace(rows=[row for row in ranking.rows if not is_earlier(own.result.date, row.result.date)])


async def beaten(question: Question, context: LookupContext) -> Draft:
    """ "Has nobody beaten it?" asks whether it is the best."""
    draft = await state_of_the_art(question, context)
    if draft.verdict is not None and not _UNBEATEN.search(question.rest):
        draft.verdict = not draft.verdict
    return draft


def _claim(claim: Record) -> Finding:
    return Finding(f"Its paper claims: {quoted(claim['text'])}", [Pointer(claim["id"])])


def _is_on_asked_data(claim: Record, question: Question) -> bool:
    asked = {each.entity.family_key for each in question.all("dataset") if each.entity}
    return not asked or any(dataset["family_key"] in asked for dataset in claim["datasets"])


async def _claimed(claims: list[Record], question: Question, context: LookupContext) -> list[RankedRow]:
    result_ids = {each for claim in claims for each in claim["result_ids"]}
    datasets = {each["id"]: Entity.model_validate(each) for claim in claims for each in claim["datasets"]}
    ranked: dict[str, RankedRow] = {}
    for dataset in list(datasets.values())[:MAX_DATASETS]:
        for ranking in await rankings_on(dataset, question, context):
            rows = (
                row for row in ranking.rows if any(result.id in result_ids for result in (row.result, *row.other_runs))
            )
            if row := next(rows, None):
                ranked[str(ranking.leaderboard)] = ranking, row
    return list(ranked.values())


def _summary(name: str, lost: list[RankedRow], won: list[RankedRow]) -> Finding:
    if not lost:
        where = listed(ranking.leaderboard for ranking, _ in won)
        return Finding(f"{name} has the best number on {where}.", at_cells(*(row for _, row in won)))
    leaders = [ranking.ahead_of(row)[0] for ranking, row in lost]
    total = len(lost) + len(won)
    extent = f" on {len(lost)} of the {total} leaderboards checked" if won else ""
    return Finding(f"{name} is beaten by {listed(row.method.name for row in leaders)}{extent}.", at_cells(*leaders))


def _loss(ranking: Ranking, own: RankedMethod, context: LookupContext) -> Finding:
    """Whether a better number was there already is what tells a false claim from an old one."""
    ahead = ranking.ahead_of(own)
    earlier = [
        row
        for row in ahead
        if is_earlier(row.result.date, own.result.date) or row.result.paper_id == own.result.paper_id
    ]
    rivals = [*ahead[: MAX_RIVALS - 1], *(row for row in earlier[:1] if row not in ahead[: MAX_RIVALS - 1])]
    scores = listed(f"{row.method.name} has {number(row)}{_year(row, context)}" for row in rivals)
    text = f"On {ranking.leaderboard}, {own.method.name} has {number(own)}, but {scores}."
    if earlier:
        text += f" The number of {earlier[0].method.name} was known when it appeared."
    elif all(is_earlier(own.result.date, row.result.date) for row in ahead):
        text += " It led when it appeared."
    return Finding(text, at_cells(own, *rivals))


def _year(row: RankedMethod, context: LookupContext) -> str:
    paper = context.paper(row.result.paper_id)
    return f" ({paper.year})" if paper and paper.year and row.standing == "proposer" else ""


def _win(ranking: Ranking, own: RankedMethod) -> Finding:
    rest = [row for row in ranking.rows[ranking.rows.index(own) :] if row.method.family != own.method.family][:1]
    behind = "".join(f", ahead of {row.method.name} with {number(row)}" for row in rest)
    return Finding(
        f"On {ranking.leaderboard}, {own.method.name} leads with {number(own)}{behind}.", at_cells(own, *rest)
    )
