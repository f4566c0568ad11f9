"""Writing what one document says of itself as a paper, and of the papers that it cites."""

import asyncio
import json
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from citeloom_common.evidence import dirty_key, write_evidence
from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Row
from citeloom_common.ids import stable_id
from citeloom_common.names import name_key
from citeloom_common.paper_keys import PAPER_KEYS, PaperKeys, keys_of_document, keys_of_reference
from citeloom_common.parsed import Extent, ParsedDocument
from citeloom_common.worker.stage import Work
from citeloom_extractor.papers import authors

QUERIES = queries_beside(__file__)
# Bounds the graph, and a paper's answer, when a book cites one work on every page.
MAX_CITATIONS_PER_REFERENCE = 100
MAX_SECTIONS = 2000


class _Rows(NamedTuple):
    header: Row
    references: list[Row]
    citations: list[Row]


async def write_paper(work: Work, parsed: ParsedDocument) -> None:
    """Call this after the source's mentions have been written, since its authors are among them."""
    if not is_paper(parsed):
        return
    rows = await asyncio.to_thread(_rows, work.source_id, parsed)
    await write_evidence(work, QUERIES["write_header"], [rows.header])
    await write_evidence(work, QUERIES["write_references"], rows.references)
    await write_evidence(work, QUERIES["write_citations"], rows.citations)


def is_paper(parsed: ParsedDocument) -> bool:
    """Every PDF is taken for one. Any other file must show a paper's parts."""
    return parsed.reader.startswith("pdf") or bool(parsed.references or parsed.header.abstract)


def _rows(source_id: str, parsed: ParsedDocument) -> _Rows:
    keys = keys_of_document(source_id, parsed)
    header = _header(source_id, parsed, keys)
    references = [_reference(source_id, parsed, position, keys.own_key) for position in range(len(parsed.references))]
    return _Rows(
        {"properties": header},
        [{"properties": reference, "header_id": header["id"]} for reference in references],
        list(_citations(source_id, parsed, [reference["id"] for reference in references])),
    )


def _header(source_id: str, parsed: ParsedDocument, keys: PaperKeys) -> Row:
    header = parsed.header
    title = next(((block.start, block.end) for block in parsed.blocks if block.kind == "title"), None)
    sections = [
        section.model_dump(exclude={"start", "end"}) | {"page": parsed.locate(section.start, section.end).page}
        for section in parsed.sections[:MAX_SECTIONS]
    ]
    return {
        # With the keys in the id, a new reading deletes the old record and so marks the old keys.
        "id": stable_id("header", source_id, *keys),
        "title": parsed.title,
        "year": parsed.year,
        **header.model_dump(include={"date", "venue", "doi", "arxiv_id"}),
        "abstract": parsed.text[slice(*header.abstract)] if header.abstract else None,
        "authors": [author.name for author in header.authors],
        "author_keys": [name_key(author.name) for author in header.authors],
        # A property cannot hold nested values.
        "affiliations_json": json.dumps([author.affiliations for author in header.authors]),
        "sections_json": json.dumps(sections),
        "origin": authors.ORIGIN,
        **keys._asdict(),
        "dirty_keys": [dirty_key(PAPER_KEYS, key) for key in keys.present()],
        **(_quoted(parsed, title) if title else {}),
    }


def _reference(source_id: str, parsed: ParsedDocument, position: int, citing_key: str) -> Row:
    reference = parsed.references[position]
    keys = keys_of_reference(source_id, reference)
    return {
        "id": stable_id("reference", source_id, position, citing_key, *keys),
        "position": position,
        **reference.model_dump(exclude={"start", "end"}),
        "origin": "rule:references",
        **keys._asdict(),
        "citing_key": citing_key,
        "dirty_keys": [dirty_key(PAPER_KEYS, key) for key in (*keys.present(), citing_key)],
        **_quoted(parsed, (reference.start, reference.end)),
    }


def _citations(source_id: str, parsed: ParsedDocument, reference_ids: list[str]) -> Iterator[Row]:
    """One for each sentence that cites an entry, however often it does."""
    markers: dict[int, dict[Extent, Extent]] = defaultdict(dict)
    for citation in parsed.citations:
        markers[citation.reference].setdefault(citation.sentence, (citation.start, citation.end))
    section_starts = [section.start for section in parsed.sections]
    for position, by_sentence in markers.items():
        for sentence, marker in list(by_sentence.items())[:MAX_CITATIONS_PER_REFERENCE]:
            section = bisect_right(section_starts, marker[0]) - 1
            properties = {
                "id": stable_id("citation", reference_ids[position], *sentence),
                "marker": parsed.text[slice(*marker)],
                "section": parsed.sections[section].title if section >= 0 else None,
                "origin": "rule:citations",
                **_quoted(parsed, sentence),
            }
            yield {"properties": properties, "reference_id": reference_ids[position]}


def _quoted(parsed: ParsedDocument, extent: Extent) -> Row:
    return {"text": parsed.text[slice(*extent)], **parsed.locate(*extent)._asdict()}
