"""Abstractive summaries by the auxiliary LLM. A sentence is kept only if the sources that it cites support it."""

from collections.abc import Sequence

import regex
from pydantic import BaseModel

from citeloom_common.errors import ModelFailed, ModelUnavailable, Paused
from citeloom_common.jobs.job import Cause
from citeloom_common.llm.models import CallContext
from citeloom_common.llm.prompts import prompt_beside
from citeloom_consolidator.context import PassContext
from citeloom_consolidator.summaries.extractive import content_terms
from citeloom_domain.memory.summaries import SummarySentence

STAGE = "consolidator"
# The share of a sentence's words that may be the model's own.
MAX_OWN_WORDS = 0.4
SOURCES_PER_SENTENCE = 5
OUTAGE = "summaries_extractive"
# A number, or a capital that does not open the sentence.
_PARTICULAR = regex.compile(r"\d+(?:[.,]\d+)*|(?<=\S )\p{Lu}\p{L}+")
_WORD = regex.compile(r"\d+(?:[.,]\d+)*|\p{L}+")


# The schema's class names are part of the prompt, so renaming one discards users' cached replies.
class Written(BaseModel):
    text: str
    numbers: list[int]


class Summarised(BaseModel):
    sentences: list[Written]


PROMPT = prompt_beside(__file__, Summarised, name="summary")


async def write_with_llm(
    context: PassContext, title: str, given: Sequence[SummarySentence], most: int
) -> tuple[list[SummarySentence], str] | None:
    """Returns the sentences and the model's name, or None if the summary must be extractive."""
    if context.models is None or any(warning.code == OUTAGE for warning in context.warnings):
        return None
    data = {"topic": title, "most": most, "sentences": [_shown(n, each) for n, each in enumerate(given, 1)]}
    source_ids = [source.source_id for each in given for source in each.sources]
    try:
        reply = await context.models.complete(PROMPT, data, CallContext(context.workspace, STAGE, draws_on=source_ids))
    except (ModelFailed, Paused) as error:
        # After an outage, the rest of the pass does not call the model again.
        code = OUTAGE if isinstance(error, ModelUnavailable | Paused) else error.code
        context.warn(Cause(code=code, message=f"Summaries were extracted, and not written. {error.message}"))
        return None
    kept = [sentence for each in reply.value.sentences if (sentence := grounded_sentence(each, given))]
    context.counts["model_sentences_dropped"] += len(reply.value.sentences) - len(kept)
    return (kept[:most], reply.model) if kept else None


def _shown(number: int, sentence: SummarySentence) -> dict[str, object]:
    source = sentence.sources[0]
    voice = source.speaker or (source.title if source.document_id else "the user")
    date = source.said_at and source.said_at.strftime("%Y" if source.document_id else "%d %B %Y")
    return {"number": number, "from": voice, "date": date, "text": sentence.text}


def grounded_sentence(written: Written, given: Sequence[SummarySentence]) -> SummarySentence | None:
    numbers, text = sorted(set(written.numbers)), " ".join(written.text.split())
    if not (text and numbers and numbers[0] >= 1 and numbers[-1] <= len(given)):
        return None
    shown = (_shown(number, given[number - 1]) for number in numbers)
    basis = " ".join(f"{each['from']} {each['date']} {each['text']}" for each in shown)
    own, known = content_terms(text), set(_WORD.findall(basis.casefold()))
    if any(each.casefold() not in known for each in _PARTICULAR.findall(text)):
        return None
    if not own or len(own - content_terms(basis)) > MAX_OWN_WORDS * len(own):
        return None
    sources = [source for number in numbers for source in given[number - 1].sources]
    return SummarySentence(text=text, sources=sources[:SOURCES_PER_SENTENCE])
