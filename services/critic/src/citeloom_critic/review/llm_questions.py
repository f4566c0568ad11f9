"""The claim pairs that the LLM is asked to relate, because the rules could not."""

import asyncio
from collections.abc import Iterator
from typing import Literal

from citeloom_common.graph.store import Graph, queries_beside
from citeloom_common.llm.prompts import prompt_beside
from citeloom_common.records import dirty
from citeloom_common.records.verdicts import Answers, VerdictKind, VerdictQuestion
from citeloom_critic.claims.model import PaperClaims
from citeloom_critic.claims.relations import VERDICT_KIND, open_pairs, pair_key, relate
from citeloom_critic.claims.wording import claim_overlap
from citeloom_critic.review.pairs import key_of_pair, newer_first, read_papers, read_partners

QUERIES = queries_beside(__file__)
# These bound what one document can cost.
MAX_QUESTIONS, MAX_PARTNERS = 24, 100


class RelationAnswers(Answers[Literal["supports", "contradicts", "qualifies", "unrelated"]]):
    pass


# The hardest of the judgements, and the one with the fewest requests, so it goes to the main model.
RELATIONS = VerdictKind(
    VERDICT_KIND,
    prompt_beside(__file__, RelationAnswers, name="relations", tier="main", max_output_tokens=300),
    "claim pairs",
)


async def relation_questions(graph: Graph, source_id: str) -> list[VerdictQuestion]:
    own = await graph.first(QUERIES["read_paper_id"], source_id=source_id)
    if own is None:
        return []
    pairs = await graph.atomically(lambda transaction: read_partners(transaction, [own["id"]]))
    ids = [own["id"], *sorted(partner for _, partner in pairs)[:MAX_PARTNERS]]
    papers = await graph.atomically(lambda transaction: read_papers(transaction, ids))
    if (paper := papers.pop(own["id"], None)) is None:
        return []
    scored = await asyncio.to_thread(lambda: [each for other in papers.values() for each in _questions(paper, other)])
    scored.sort(key=lambda each: (each[0], each[1].key), reverse=True)
    return [question for _, question in scored[:MAX_QUESTIONS]]


def _questions(paper: PaperClaims, other: PaperClaims) -> Iterator[tuple[tuple[int, ...], VerdictQuestion]]:
    """Each question with the overlap of its two claims."""
    newer, older = newer_first(paper, other)
    for new, old in open_pairs(newer, older, relate(newer, older)):
        question = VerdictQuestion(
            key=pair_key(new, old),
            shown={"newer": new.text, "older": old.text},
            draws_on=[newer.document_id, older.document_id],
            dirty_keys=[dirty.dirty_key(dirty.PAIR, key_of_pair(newer.id, older.id))],
        )
        yield claim_overlap(new, old), question
