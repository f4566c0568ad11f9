"""What was recalled, condensed into one text by the main model. If that fails, it is used as it is."""

import asyncio

from pydantic import BaseModel

from citeloom_common.jobs.job import Cause
from citeloom_common.llm.errors import CapReached, ModelFailed
from citeloom_common.llm.models import CallContext, Models
from citeloom_common.llm.prompts import prompt_beside
from citeloom_domain.memory.markers import CLOSING, OPENING, without_tags
from citeloom_query_api.answering.chat.citations import marks_in
from citeloom_query_api.answering.chat.model import Grounds
from citeloom_query_api.base.tokens import count_tokens

# A reply that comes later is cached for a retry.
WAIT_SECONDS = 30.0


class Condensed(BaseModel):
    text: str


PROMPT = prompt_beside(__file__, Condensed, name="condensing", tier="main", max_output_tokens=512)


async def condense(models: Models, call_context: CallContext, message: str, grounds: Grounds) -> Grounds:
    try:
        async with asyncio.timeout(WAIT_SECONDS):
            reply = await models.complete(PROMPT, {"message": message, "notes": grounds.context}, call_context)
    except TimeoutError:
        return _as_it_is(grounds, f"The model took over {WAIT_SECONDS:g} seconds.")
    except (ModelFailed, CapReached) as error:
        return _as_it_is(grounds, error.message)
    return in_place_of(grounds, reply.value.text)


def in_place_of(grounds: Grounds, text: str) -> Grounds:
    marks = set(marks_in(text))
    if not marks or marks - {item.n for item in grounds.items}:
        return _as_it_is(grounds, "The model did not keep the items' numbers.")
    context = f"{OPENING}\n{without_tags(text).strip()}\n{CLOSING}"
    if (tokens := count_tokens(context)) > grounds.tokens:
        return _as_it_is(grounds, "The model's text was longer.")
    return grounds.model_copy(update={"context": context, "tokens": tokens, "is_condensed": True})


def _as_it_is(grounds: Grounds, why: str) -> Grounds:
    warning = Cause(code="not_condensed", message=f"What was recalled is used as it is. {why}")
    return grounds.model_copy(update={"warnings": [*grounds.warnings, warning]})
