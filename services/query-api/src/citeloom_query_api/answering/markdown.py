"""Answers and sessions as Markdown, with a footnote for each fact's evidence."""

from collections.abc import Iterable, Iterator, Sequence

import regex

from citeloom_domain.research.catalogue import CatalogueEntry
from citeloom_query_api.answering.answers import Answer, AnswerFact
from citeloom_query_api.answering.sessions.model import AskedQuestion, Insight, Reading, Session
from citeloom_query_api.library.exports.markup import as_markdown, escape_markdown

_QUOTATION = regex.compile(r"(“[^“”]*”)")
ERASED = "*This drew on a source that has since been deleted.*"


class Notes:
    """The footnotes of one file, numbered as they are first cited."""

    def __init__(self, entries: dict[str, CatalogueEntry]) -> None:
        """`entries` are by document id."""
        self._entries = entries
        self._numbers: dict[str, int] = {}

    def mark(self, fact: AnswerFact) -> str:
        sources = [f"{self._work(e.document_id, e.title)}, page {e.page}: {_quoted(e.quote)}" for e in fact.evidence]
        sources += [f"{as_markdown(said.speaker or 'From memory')}: {_quoted(said.quote)}" for said in fact.said]
        if not sources:
            return ""
        return f"[^{self._numbers.setdefault('; '.join(sources), len(self._numbers) + 1)}]"

    def paragraphs(self) -> list[str]:
        return [f"[^{number}]: {text}" for text, number in self._numbers.items()]

    def _work(self, document_id: str, title: str | None) -> str:
        entry = self._entries.get(document_id, CatalogueEntry())
        who = "".join(f"{first.family}{' et al.' if entry.authors[1:] else ''}" for first in entry.authors[:1])
        byline = " ".join(filter(None, (as_markdown(who), f"({entry.year})" if entry.year else "")))
        key = f" \\[{escape_markdown(entry.citation_key)}\\]" if entry.citation_key else ""
        return ", ".join(filter(None, (byline, f"*{as_markdown(entry.title or title or document_id)}*{key}")))


def _quoted(text: str) -> str:
    return f"“{escape_markdown(' '.join(text.split()))}”"


def answer_page(question: str, answer: Answer, notes: Notes) -> str:
    return _page([f"# {as_markdown(question)}", *_answer(answer, notes)], notes)


def session_page(
    session: Session,
    questions: Sequence[AskedQuestion],
    insights: Sequence[Insight],
    readings: Sequence[Reading],
    notes: Notes,
) -> str:
    parts = [f"# {as_markdown(session.title or session.id)}"]
    for asked in questions:
        parts += [f"## {as_markdown(asked.question)}", *(_answer(asked.answer, notes) if asked.answer else [ERASED])]
    if insights:
        parts += ["## Insights", *(part for insight in insights for part in _insight(insight, notes))]
    if readings:
        parts += ["## Reading list", "\n".join(map(_reading, readings))]
    return _page(parts, notes)


def _page(parts: list[str], notes: Notes) -> str:
    return "\n\n".join([*parts, *notes.paragraphs()]) + "\n"


def _answer(answer: Answer, notes: Notes) -> Iterator[str]:
    facts = {fact.n: fact for fact in answer.facts}

    def footnote(mark: regex.Match[str]) -> str:
        return notes.mark(facts[int(mark[1])]) if int(mark[1]) in facts else mark[0]

    for line in filter(str.strip, answer.answer.splitlines()):
        # A number in brackets within a quotation is the quoted paper's own citation.
        pieces = _QUOTATION.split(as_markdown(line))
        yield "".join(p if n % 2 else regex.sub(r"\\\[(\d{1,4})\\\]", footnote, p) for n, p in enumerate(pieces))


def _insight(insight: Insight, notes: Notes) -> Iterable[str]:
    facts = "\n".join(f"- {as_markdown(fact.text)}{notes.mark(fact)}" for fact in insight.facts)
    paragraphs = map(as_markdown, (insight.text or "").splitlines())
    return filter(None, (*paragraphs, facts, ERASED if insight.facts_erased else ""))


def _reading(reading: Reading) -> str:
    note = f": {as_markdown(reading.note)}" if reading.note else ""
    return f"- [{'x' if reading.read else ' '}] {as_markdown(reading.title or reading.paper_id)}{note}"
