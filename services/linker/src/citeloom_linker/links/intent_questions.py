"""Asks why a source cites the works for which the rules fell back on "background"."""

from typing import Literal

from citeloom_common.graph.store import Graph, queries_beside
from citeloom_common.llm.prompts import prompt_beside
from citeloom_common.records import dirty
from citeloom_common.records.verdicts import Answers, VerdictKind, VerdictQuestion
from citeloom_linker.links.citations import VERDICT_KIND

QUERIES = queries_beside(__file__)
SURE_FROM = 0.6
# These bound what one document can cost. The library's own papers are asked about first.
MAX_QUESTIONS, MAX_PER_REFERENCE = 40, 2
LONGEST_SENTENCE = 800
# Without "corrects", which it takes an erratum or an outright statement to show.
Guessable = Literal[
    "extends", "compares_against", "uses_dataset", "uses_method", "reproduces", "supports", "criticizes", "background"
]


class IntentAnswers(Answers[Guessable]):
    pass


INTENTS = VerdictKind(
    VERDICT_KIND,
    prompt_beside(__file__, IntentAnswers, name="intents", tier="auxiliary", max_output_tokens=300),
    "citations",
)


async def intent_questions(graph: Graph, source_id: str) -> list[VerdictQuestion]:
    limits = {"sure_from": SURE_FROM, "per_reference": MAX_PER_REFERENCE, "limit": MAX_QUESTIONS}
    return [
        VerdictQuestion(
            key=row["id"],
            shown={"sentence": row["sentence"][:LONGEST_SENTENCE], "marker": row["marker"], "section": row["section"]},
            draws_on=[source_id],
            dirty_keys=[dirty.dirty_key(dirty.LINKS, row["paper_id"])],
        )
        for row in await graph.rows(QUERIES["read_unsure"], source_id=source_id, **limits)
    ]
