"""Asks a model whether two names that the rules leave unclear are one entity."""

from typing import Literal

from pydantic import ConfigDict

from citeloom_common.graph.store import Graph, Row, queries_beside
from citeloom_common.llm.prompts import prompt_beside
from citeloom_common.records import dirty
from citeloom_common.records.verdicts import QUESTIONS_PER_REQUEST, Answers, VerdictKind, VerdictQuestion
from citeloom_linker.memory.matches import VERDICT_KIND, pair_key

QUERIES = queries_beside(__file__)
CONTEXT_CHARACTERS = 150


class MatchAnswers(Answers[Literal["same", "different", "unsure"]]):
    # The title is part of the prompt's version, and so of the keys of cached replies.
    model_config = ConfigDict(title="SamenessAnswers")


MATCHES = VerdictKind(
    VERDICT_KIND,
    prompt_beside(__file__, MatchAnswers, name="sameness", tier="auxiliary", max_output_tokens=300),
    "pairs of names",
)


async def match_questions(graph: Graph, job_id: str) -> list[VerdictQuestion]:
    """No more than one request holds. A pair that is left over is asked about when one of its names next comes up."""
    limits = {"limit": QUESTIONS_PER_REQUEST, "reach": CONTEXT_CHARACTERS}
    rows = await graph.rows(QUERIES["read_unclear"], source_id=job_id, **limits)
    # A side is missing if its last episode has just been erased.
    return [_question(*row["sides"]) for row in rows if len(row["sides"]) == 2]


def _question(one: Row, other: Row) -> VerdictQuestion:
    return VerdictQuestion(
        key=pair_key(one["id"], other["id"]),
        shown={"names": [{"name": side["name"], "passage": side["passage"]} for side in (one, other)]},
        draws_on=[one["id"], other["id"], one["episode_id"], other["episode_id"]],
        dirty_keys=dirty.dirty_keys(dirty.MEMORY_ENTITY, (one["id"], other["id"])),
    )
