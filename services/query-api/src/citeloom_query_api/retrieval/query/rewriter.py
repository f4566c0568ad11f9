"""A query rewritten by a model as WH-questions, which are searched for beside it."""

import asyncio

from pydantic import BaseModel

from citeloom_common.jobs.job import Cause
from citeloom_common.llm.models import CallContext, Models
from citeloom_common.llm.prompts import prompt_beside
from citeloom_domain.errors import CiteloomError
from citeloom_domain.memory import keys
from citeloom_query_api.retrieval.scope import RetrievalScope

STAGE = "recall"
MOST_QUESTIONS = 3
LONGEST_QUESTION = 300
# The query alone gives a good result, and a person is waiting.
WAIT_SECONDS = 20.0


class Rewritten(BaseModel):
    questions: list[str]


PROMPT = prompt_beside(__file__, Rewritten, name="rewriting", max_output_tokens=256)


async def rewrite_query(models: Models | None, scope: RetrievalScope, query: str) -> tuple[list[str], list[Cause]]:
    """The questions, or a warning that says why there are none."""
    if models is None:
        return _not_rewritten("No language model is set. See `llm_url` and `llm_model`.")
    # The cached reply is erased with the user's memory, and with the episode that the query may be.
    draws_on = [*([keys.owner_id(scope.user)] if scope.user else []), *sorted(scope.left_out)]
    try:
        async with asyncio.timeout(WAIT_SECONDS):
            call_context = CallContext(scope.workspace, STAGE, draws_on=draws_on, urgent=True)
            reply = await models.complete(PROMPT, {"message": query}, call_context)
    except TimeoutError:
        return _not_rewritten(f"The model gave no reply within {WAIT_SECONDS:g} seconds.")
    except CiteloomError as error:
        return _not_rewritten(error.message)
    questions = (" ".join(question.split()) for question in reply.value.questions)
    return list(dict.fromkeys(each for each in questions if 0 < len(each) <= LONGEST_QUESTION))[:MOST_QUESTIONS], []


def _not_rewritten(why: str) -> tuple[list[str], list[Cause]]:
    return [], [Cause(code="not_rewritten", message=f"The query was searched for as it is. {why}")]
