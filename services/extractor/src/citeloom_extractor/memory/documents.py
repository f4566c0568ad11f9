"""What a document that is not a paper asserts."""

import asyncio
from bisect import bisect_left, bisect_right
from datetime import UTC, datetime
from operator import attrgetter

from citeloom_common.graph.store import Row
from citeloom_common.records.evidence import write_evidence
from citeloom_common.worker.stage import Work
from citeloom_domain import limits
from citeloom_domain.grouping import batches
from citeloom_domain.limits import LeftOut
from citeloom_domain.memory.assertions import Assertion
from citeloom_domain.memory.keys import LIBRARY
from citeloom_domain.parsed import Notice, ParsedDocument, Passage
from citeloom_extractor.assertions.extractor import extract_texts
from citeloom_extractor.assertions.model import SourceText
from citeloom_extractor.llm.extractor import LlmExtractions
from citeloom_extractor.llm.grounding import ground
from citeloom_extractor.llm.prose import NOT_PROSE
from citeloom_extractor.memory.llm_facts import Inferred, grounded, is_known
from citeloom_extractor.memory.rows import WRITE_ASSERTIONS, AssertionSource, assertion_rows

# Messages share the spaCy pipeline, and so wait for at most this many passages.
PASSAGES_AT_ONCE = 2


async def record_assertions(work: Work, parsed: ParsedDocument, extractions: LlmExtractions | None) -> list[Notice]:
    """A paper's statements are its results and claims, so one with an abstract or references has none of these."""
    if parsed.references or parsed.header.abstract:
        return []
    source = AssertionSource(work.source_id, LIBRARY, parsed.text, await _written_at(work, parsed), "document")
    prose = [passage for passage in parsed.passages if passage.kind not in NOT_PROSE]
    left_out = LeftOut()
    found: list[Assertion] = []
    for part in batches(left_out.within(limits.DOCUMENT_PASSAGES, prose), PASSAGES_AT_ONCE):
        found += await asyncio.to_thread(_read, list(part), source)
    rows = await asyncio.to_thread(assertion_rows, source, found)
    if extractions:
        rows += await asyncio.to_thread(_inferred_rows, parsed, extractions, source, found)
    rows = left_out.within(limits.DOCUMENT_FACTS, rows)
    for properties in (row["properties"] for row in rows):
        span = parsed.locate(properties["start"], properties["end"])
        properties |= {"page": span.page, "box": span.box}
    await write_evidence(work, WRITE_ASSERTIONS, rows)
    return left_out.notices()


async def _written_at(work: Work, parsed: ParsedDocument) -> datetime:
    """The document's own date, as precise as it gives it, or else when it was added."""
    date = parsed.header.date or str(parsed.year or "")
    try:
        return datetime.fromisoformat(date + "0000-01-01"[len(date) :]).replace(tzinfo=UTC)
    except ValueError:
        added: datetime = (await work.source())["created_at"].to_native()
        return added.astimezone(UTC)


def _read(passages: list[Passage], source: AssertionSource) -> list[Assertion]:
    extractions = extract_texts(
        [SourceText(source.text[each.start : each.end], "text", None, source.said_at) for each in passages]
    )
    return [
        assertion.model_copy(update={"start": passage.start + assertion.start, "end": passage.start + assertion.end})
        for passage, extraction in zip(passages, extractions, strict=True)
        for assertion in extraction.assertions
    ]


def _inferred_rows(
    parsed: ParsedDocument, extractions: LlmExtractions, source: AssertionSource, by_rules: list[Assertion]
) -> list[Row]:
    """The LLM's open relations become facts too, with no further call."""
    found, text, rows = ground(parsed, extractions.prose), SourceText(parsed.text, "text", None, source.said_at), []
    in_order = sorted(by_rules, key=attrgetter("start"))
    for each in found.statements:
        first = bisect_right(in_order, each.extent[0], key=attrgetter("end"))
        beside = in_order[first : bisect_left(in_order, each.extent[1], key=attrgetter("start"))]
        subject, target = (found.mentions[key].candidate.name for key in (each.subject, each.object))
        words = {"subject": subject, "predicate": each.predicate, "object": target}
        fact = Inferred(**words, category="other", has_ended=False, quote=parsed.text[slice(*each.extent)])
        if (assertion := grounded(fact, text, each.extent)) and not is_known(assertion, beside):
            rows += assertion_rows(source._replace(authority="model", origin=each.origin), [assertion])
    return rows
