"""The linker's public module: what it would ask a language model about a paper, for `add --dry-run`."""

from typing import Any

from citeloom_common.llm.prompts import Tokens
from citeloom_common.records.verdicts import QUESTIONS_PER_REQUEST, questions_data
from citeloom_domain.grouping import batches
from citeloom_linker.entities import merges
from citeloom_linker.links import intent_questions

# Merges depend on the rest of the library, so each paper is assumed to raise this many.
ASSUMED_MERGES = 4


def estimate_linker_requests(text: str, citations: list[dict[str, Any]]) -> list[Tokens]:
    """The graph will settle some of the citations' intents, so this errs on the high side."""
    unsure = [each for each in citations if each.get("intent_confidence", 1) < intent_questions.SURE_FROM]
    shown = [{"sentence": each["text"], "marker": each["marker"], "section": each["section"]} for each in unsure]
    asked = batches(shown[: intent_questions.MAX_QUESTIONS], QUESTIONS_PER_REQUEST)
    pair = {"passages": [text[: 2 * merges.CONTEXT_CHARACTERS]] * 2}
    return [
        *(intent_questions.INTENTS.prompt.estimate(questions_data(batch)) for batch in asked),
        merges.MERGES.prompt.estimate(questions_data([pair] * ASSUMED_MERGES)),
    ]
