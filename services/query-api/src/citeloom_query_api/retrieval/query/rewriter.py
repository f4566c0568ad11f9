"""A query rewritten by a model as WH-questions, which are searched for beside it."""

import asyncio
from collections.abc import Sequence

from pydantic import BaseModel

from citeloom_common.jobs.job import Cause
from citeloom_common.llm.models import CallContext, Models
from citeloom_common.llm.prompts import prompt_beside
from citeloom_common.stores import Workspace
from citeloom_domain.errors import CiteloomError

STAGE = "recall"
MOST_QUESTIONS = 3
LONGEST_QUESTION = 300
# The query alone gives a good result, and a person is waiting.
WAIT_SECONDS = 20.0


class Rewritten(BaseModel):
    questions: list[str]


PROMPT = prompt_beside(__file__, Rewritten, name="rewriting", max_output_tokens=256)


async def rewrite_query(
    models: Models | None, workspace: Workspace, query: str, draws_on: Sequence[str]
) -> list[str] | Cause:
    """The questions, or why there are none. The cached reply is erased with any of `draws_on`."""
    if models is None:
        return _not_rewritten("No language model is set. See `llm_url` and `llm_model`.")
    try:
        async with asyncio.timeout(WAIT_SECONDS):
            call_context = CallContext(workspace, STAGE, draws_on=draws_on, urgent=True)
            reply = await models.complete(PROMPT, {"message": query}, call_context)
    except TimeoutError:
        return _not_rewritten(f"The model gave no reply within {WAIT_SECONDS:g} seconds.")
    except CiteloomError as error:
        return _not_rewritten(error.message)
    questions = (" ".join(question.split()) for question in reply.value.questions)
    return list(dict.fromkeys(each for each in questions if 0 < len(each) <= LONGEST_QUESTION))[:MOST_QUESTIONS]


def _not_rewritten(why: str) -> Cause:
    return Cause(code="not_rewritten", message=f"The query was searched for as it is. {why}")
