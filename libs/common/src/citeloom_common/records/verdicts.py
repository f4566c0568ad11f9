"""Verdicts: a model's answers to closed questions, kept so that recomputation can read them without a model.

A verdict's id comes from its question, so it is asked once, whichever source comes to it and however often.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from pydantic import BaseModel

from citeloom_common.errors import BadReply
from citeloom_common.graph.copies import keep_copy
from citeloom_common.graph.store import Graph, Row, Transaction, queries_beside
from citeloom_common.llm.models import CallContext, Models
from citeloom_common.llm.prompts import Prompt
from citeloom_common.records.dirty import mark_dirty
from citeloom_common.worker.stage import Work
from citeloom_domain.grouping import batches
from citeloom_domain.parsed import Notice
from citeloom_domain.research.ontology import llm_origin

QUERIES = queries_beside(__file__)
QUESTIONS_PER_REQUEST = 8
Word = TypeVar("Word", bound=str)


class Answer(BaseModel, Generic[Word]):
    number: int
    answer: Word


class Answers(BaseModel, Generic[Word]):
    """The reply to numbered questions. `Word` is the closed set."""

    answers: list[Answer[Word]]


class Verdict(NamedTuple):
    answer: str
    origin: str


@dataclass(frozen=True)
class VerdictQuestion:
    # Tells it from others of its kind.
    key: str
    shown: dict[str, Any]
    # The documents that it quotes, and with any of which it is erased.
    draws_on: Sequence[str]
    # What to recompute when it is answered or erased.
    dirty_keys: Sequence[str]
    # Stored with the verdict.
    properties: Row = field(default_factory=dict)


def verdict_id(kind: str, key: str) -> str:
    return f"verdict_{kind}_{key}"


async def read_verdicts(graph: Graph | Transaction, kind: str, keys: Iterable[str]) -> dict[str, Verdict]:
    """By key, for those that have been answered."""
    by_id = {verdict_id(kind, key): key for key in keys}
    rows = await graph.rows(QUERIES["read"], ids=list(by_id)) if by_id else []
    return {by_id[row["id"]]: Verdict(row["answer"], row["origin"]) for row in rows}


def questions_data(shown: Iterable[dict[str, Any]]) -> dict[str, Any]:
    return {"questions": [{"number": number, **each} for number, each in enumerate(shown, 1)]}


@dataclass(frozen=True)
class VerdictKind:
    """One kind of question."""

    kind: str
    prompt: Prompt[Any]
    # What the questions are about, for a notice.
    subject: str

    async def ask(self, models: Models, work: Work, questions: Sequence[VerdictQuestion]) -> list[Notice]:
        """Store a verdict on each question that has none, and mark its keys. No lock is held while a model answers."""
        answered = await read_verdicts(work.workspace.graph, self.kind, (each.key for each in questions))
        failures: list[str] = []
        for batch in batches([each for each in questions if each.key not in answered], QUESTIONS_PER_REQUEST):
            ours = await work.write(partial(self._reserve, work, batch))
            if ours:
                failures += await self._settle_within_window(models, work, ours)
        if not failures:
            return []
        message = f"The model gave no usable reply on {len(failures)} of the {self.subject}. {failures[-1]}"
        return [Notice(code=f"model_undecided_{self.kind}", message=message, partial=True)]

    async def _settle_within_window(self, models: Models, work: Work, questions: list[VerdictQuestion]) -> list[str]:
        """Halves a request that is too long for the model. Returns the cause for each question left unanswered."""
        try:
            await self._settle(models, work, questions)
        except BadReply as error:
            if error.code != "context_too_long" or not (half := len(questions) // 2):
                return [error.message] * len(questions)
            parts = (questions[:half], questions[half:])
            return [cause for part in parts for cause in await self._settle_within_window(models, work, part)]
        return []

    async def _reserve(
        self, work: Work, batch: Sequence[VerdictQuestion], transaction: Transaction
    ) -> list[VerdictQuestion]:
        by_id = {verdict_id(self.kind, each.key): each for each in batch}
        rows = await transaction.rows(QUERIES["reserve"], ids=sorted(by_id), kind=self.kind, source_id=work.source_id)
        reserved = {row["id"] for row in rows}
        return [
            question
            for each, question in by_id.items()
            if each in reserved and await keep_copy(transaction, each, question.draws_on)
        ]

    async def _settle(self, models: Models, work: Work, questions: list[VerdictQuestion]) -> None:
        others = sorted({source for each in questions for source in each.draws_on} - {work.source_id})
        reply = await models.complete(
            self.prompt,
            questions_data(each.shown for each in questions),
            CallContext(work.workspace, work.stage, work.source_id, draws_on=others),
            check=partial(_require_all, len(questions)),
        )
        answers = {each.number: each.answer for each in reply.value.answers}
        provenance = {"model": reply.model, "prompt": reply.prompt, "origin": llm_origin(reply.model, reply.prompt)}
        verdicts = [
            {"id": verdict_id(self.kind, each.key), "answer": answers[number], "dirty_keys": list(each.dirty_keys)}
            | each.properties
            | provenance
            for number, each in enumerate(questions, 1)
        ]

        async def record(transaction: Transaction) -> None:
            await transaction.rows(QUERIES["record"], verdicts=verdicts)
            await mark_dirty(transaction, work.source_id, (key for each in questions for key in each.dirty_keys))

        await work.write(record)


def _require_all(count: int, reply: Answers[str]) -> None:
    if sorted(each.number for each in reply.answers) != list(range(1, count + 1)):
        raise ValueError(f"Give exactly one answer for each number from 1 to {count}.")
