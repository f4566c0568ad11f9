"""An answer worded by a language model, which is used only if it keeps to the facts."""

import asyncio
from collections.abc import Iterator

import regex
from pydantic import BaseModel

from citeloom_common.errors import ModelUnavailable
from citeloom_common.llm.models import CallContext, Models
from citeloom_common.llm.prompts import prompt_beside
from citeloom_domain.errors import CiteloomError
from citeloom_domain.text.terms import terms
from citeloom_query_api.answering.answers import AnswerFact
from citeloom_query_api.answering.ask.plain_answer import line_of
from citeloom_query_api.answering.questions.examples import is_asking_word
from citeloom_query_api.retrieval.names.words import content_terms, is_coined, starts_sentence, words_of

# The plain answer is ready, and a person is waiting. A reply that comes later is cached for the next time.
WAIT_SECONDS = 30.0
# The share of a sentence's words that may be the model's own. It has to join the facts, and not to add to them.
MOST_OWN_WORDS = 0.34
_NUMBER = regex.compile(r"(?<![\p{L}\d.])\d+(?:[.,]\d+)*")
_FACT_MARKS = regex.compile(r"\s*\[\d+(?:, ?\d+)*\]")
_NEGATION = regex.compile(r"(?i)\b(?:not|never|no|none|neither|nobody|nothing|cannot|lacks?)\b|n['’]t\b")
_VERDICT = regex.compile(r"(?i)^(?:yes|no)\b[.,:!]\s*")


class Sentence(BaseModel):
    text: str
    facts: list[int]


class Worded(BaseModel):
    sentences: list[Sentence]


PROMPT = prompt_beside(__file__, Worded, name="wording", tier="main")


class Rejected(CiteloomError):
    code = "wording_rejected"


async def word_answer(
    models: Models, call_context: CallContext, question: str, verdict: bool | None, facts: list[AnswerFact], room: int
) -> tuple[list[str], str]:
    """The lines of the answer, and the model's name. Raises Rejected, or any failure of the model."""
    shown = [fact.model_dump(include={"n", "text"}) for fact in facts]
    data = {"question": question, "verdict": verdict, "facts": shown}
    try:
        async with asyncio.timeout(WAIT_SECONDS):
            reply = await models.complete(PROMPT, data, call_context)
    except TimeoutError:
        message = f"The model gave no wording within {WAIT_SECONDS:g} seconds, so the plain answer is given."
        raise ModelUnavailable(message, code="model_slow") from None
    lines = checked_lines(reply.value, facts)
    if sum(len(line) + 1 for line in lines) > room:
        raise _rejected("is too long")
    return lines, reply.model


def checked_lines(worded: Worded, facts: list[AnswerFact]) -> list[str]:
    texts = {fact.n: fact.text for fact in facts}
    if not any(facts[0].n in sentence.facts for sentence in worded.sentences):
        raise _rejected("leaves out the main fact")
    lines = []
    for sentence in worded.sentences:
        text = _VERDICT.sub("", " ".join(_FACT_MARKS.sub("", sentence.text).split()))
        numbers = sorted(set(sentence.facts))
        if not (text and numbers) or set(numbers) - texts.keys():
            raise _rejected("has a sentence that rests on no fact")
        for fault in _additions(text, " ".join(texts[n] for n in numbers)):
            raise _rejected(f"has {fault} that its facts do not")
        if bool(_NEGATION.search(text)) not in {bool(_NEGATION.search(texts[n])) for n in numbers}:
            raise _rejected("adds or drops a negation")
        lines.append(line_of(text, numbers))
    return lines


def _additions(text: str, source: str) -> Iterator[str]:
    if _numbers(text) - _numbers(source):
        yield "a number"
    known = {word.text.casefold() for word in words_of(source)}
    for word in (word for word in words_of(text) if word.text.casefold() not in known and word.text[0].isalpha()):
        is_plain_start = starts_sentence(text, word.start) and (is_asking_word(word.text) or _holds(source, word.text))
        if is_coined(word.text) or not (word.text[0].islower() or is_plain_start):
            yield "a name"
    content = content_terms(text)
    own = [term for term in content if not (_holds(source, term) or is_asking_word(term))]
    if len(own) > MOST_OWN_WORDS * len(content):
        yield "statements"


def _holds(source: str, word: str) -> bool:
    return word in terms(source) or set(terms(word)) <= set(terms(source))


def _numbers(text: str) -> set[str]:
    return {number.rstrip("0").rstrip(".") if "." in number else number for number in _NUMBER.findall(text)}


def _rejected(fault: str) -> Rejected:
    """What the model made up is not repeated."""
    return Rejected(f"The model's wording {fault}, so the plain answer is given.")
