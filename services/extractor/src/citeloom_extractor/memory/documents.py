"""What a document that is not a paper asserts."""

import asyncio
from datetime import UTC, datetime

from citeloom_common.batches import batches
from citeloom_common.evidence import write_evidence
from citeloom_common.memory.assertions import Assertion
from citeloom_common.memory.keys import LIBRARY
from citeloom_common.parsed import Notice, ParsedDocument, Passage
from citeloom_common.worker.stage import Work
from citeloom_extractor.assertions.reading import Text, read_texts
from citeloom_extractor.memory.rows import WRITE_ASSERTIONS, Teller, assertion_rows

# About 300 pages. A parse costs several times what the rest of this stage does.
MAX_PASSAGES = 1000
MAX_ASSERTIONS = 2000
# Messages share the parser, and wait for no more than this many.
PASSAGES_AT_ONCE = 2
NOT_PROSE = ("table", "figure", "reference")


async def record_assertions(work: Work, parsed: ParsedDocument) -> list[Notice]:
    """A paper's statements are its results and claims, so one with an abstract or references has none of these."""
    if parsed.references or parsed.header.abstract:
        return []
    teller = Teller(work.source_id, LIBRARY, parsed.text, await _written_at(work, parsed), "document")
    prose = [passage for passage in parsed.passages if passage.kind not in NOT_PROSE]
    found: list[Assertion] = []
    for part in batches(prose[:MAX_PASSAGES], PASSAGES_AT_ONCE):
        found += await asyncio.to_thread(_read, list(part), teller)
    rows = assertion_rows(teller, found[:MAX_ASSERTIONS])
    for properties in (row["properties"] for row in rows):
        span = parsed.locate(properties["start"], properties["end"])
        properties |= {"page": span.page, "box": span.box}
    await write_evidence(work, WRITE_ASSERTIONS, rows)
    if len(prose) <= MAX_PASSAGES and len(found) <= MAX_ASSERTIONS:
        return []
    limit = f"{MAX_ASSERTIONS:,} statements, from its first {MAX_PASSAGES:,} passages"
    return [Notice(code="facts_limited", message=f"Facts were taken from at most {limit}. All of it is searchable.")]


async def _written_at(work: Work, parsed: ParsedDocument) -> datetime:
    """As precisely as it dates itself, or else when it was added."""
    date = parsed.header.date or str(parsed.year or "")
    try:
        return datetime.fromisoformat(date + "0000-01-01"[len(date) :]).replace(tzinfo=UTC)
    except ValueError:
        added: datetime = (await work.source())["created_at"].to_native()
        return added.astimezone(UTC)


def _read(passages: list[Passage], teller: Teller) -> list[Assertion]:
    readings = read_texts([Text(teller.text[each.start : each.end], "text", None, teller.said_at) for each in passages])
    return [
        assertion.model_copy(update={"start": passage.start + assertion.start, "end": passage.start + assertion.end})
        for passage, reading in zip(passages, readings, strict=True)
        for assertion in reading.assertions
    ]
