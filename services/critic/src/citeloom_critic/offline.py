"""The critic's public module: what it would ask a language model about a paper, for `add --dry-run`."""

from citeloom_common.llm.prompts import Tokens
from citeloom_common.records.verdicts import questions_data
from citeloom_critic.review.llm_questions import RELATIONS

# Pairs of claims depend on the rest of the library, so each paper is assumed to raise this many.
ASSUMED_PAIRS = 4


def estimate_critic_requests(claims: list[str]) -> list[Tokens]:
    if not claims:
        return []
    pair = dict.fromkeys(("newer", "older"), claims[0])
    return [RELATIONS.prompt.estimate(questions_data([pair] * ASSUMED_PAIRS))]
