"""The plain answer: the facts in their own words, as many as are still short enough to read."""

from citeloom_query_api.answering.answers import AnswerFact
from citeloom_query_api.answering.ask.lookups.draft import counted

LONGEST_ANSWER = 2000
# For the verdict, and the line that says what was left out.
RESERVED = 80


def line_of(text: str, numbers: list[int]) -> str:
    return f"{text} {''.join(f'[{n}]' for n in numbers)}"


def room_beside(notes: list[str]) -> int:
    return LONGEST_ANSWER - RESERVED - sum(len(note) + 1 for note in notes)


def fitting(facts: list[AnswerFact], notes: list[str]) -> list[AnswerFact]:
    room = room_beside(notes)
    kept: list[AnswerFact] = []
    for fact in facts:
        room -= len(line_of(fact.text, [fact.n])) + 1
        if room < 0 and kept:
            break
        kept.append(fact)
    return kept


def compose(lines: list[str], verdict: bool | None, lead: list[str], notes: list[str], left_out: int) -> str:
    """`lead` says why the lines are passages rather than facts of the graph."""
    more = [f"{counted(left_out, 'further fact')} did not fit. Ask about less to see more."] if left_out else []
    opening = {True: "Yes. ", False: "No. ", None: ""}[verdict]
    return (opening + "\n".join([*lead, *lines, *more, *notes]))[:LONGEST_ANSWER]
