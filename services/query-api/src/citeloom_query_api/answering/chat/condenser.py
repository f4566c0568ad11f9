"""What was recalled, condensed into one text by the main model. If that fails, it is used as it is."""

import asyncio

from pydantic import BaseModel

from citeloom_common.errors import CapReached, ModelFailed
from citeloom_common.jobs.job import Cause
from citeloom_common.llm.models import CallContext, Models
from citeloom_common.llm.prompts import prompt_beside
from citeloom_domain.memory.markers import CLOSING, OPENING, without_tags
from citeloom_query_api.answering.chat.citations import marks_in
from citeloom_query_api.answering.chat.model import RetrievedContext
from citeloom_query_api.base.tokens import count_tokens

# A reply that comes later is cached for a retry.
WAIT_SECONDS = 30.0


class Condensed(BaseModel):
    text: str


PROMPT = prompt_beside(__file__, Condensed, name="condensing", tier="main", max_output_tokens=512)


async def condense(
    models: Models, call_context: CallContext, message: str, retrieved: RetrievedContext
) -> RetrievedContext:
    try:
        async with asyncio.timeout(WAIT_SECONDS):
            reply = await models.complete(PROMPT, {"message": message, "notes": retrieved.context}, call_context)
    except TimeoutError:
        return _as_it_is(retrieved, f"The model took over {WAIT_SECONDS:g} seconds.")
    except (ModelFailed, CapReached) as error:
        return _as_it_is(retrieved, error.message)
    return in_place_of(retrieved, reply.value.text)


def in_place_of(retrieved: RetrievedContext, text: str) -> RetrievedContext:
    marks = set(marks_in(text))
    if not marks or marks - {item.n for item in retrieved.items}:
        return _as_it_is(retrieved, "The model did not keep the items' numbers.")
    context = f"{OPENING}\n{without_tags(text).strip()}\n{CLOSING}"
    if (tokens := count_tokens(context)) > retrieved.tokens:
        return _as_it_is(retrieved, "The model's text was longer.")
    return retrieved.model_copy(update={"context": context, "tokens": tokens, "is_condensed": True})


def _as_it_is(retrieved: RetrievedContext, why: str) -> RetrievedContext:
    warning = Cause(code="not_condensed", message=f"What was recalled is used as it is. {why}")
    return retrieved.model_copy(update={"warnings": [*retrieved.warnings, warning]})
