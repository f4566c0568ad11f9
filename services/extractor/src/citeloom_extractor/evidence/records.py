"""What one document says of itself as a paper, and of the papers that it cites."""

import json
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator

from citeloom_common.graph.store import Row
from citeloom_common.records import dirty
from citeloom_domain import limits
from citeloom_domain.ids import stable_id
from citeloom_domain.limits import LeftOut
from citeloom_domain.parsed import Extent, ParsedDocument, Reference
from citeloom_domain.research.paper_keys import PaperKeys, author_key, family_names, keys_of_reference
from citeloom_domain.research.works import corrected_title
from citeloom_extractor.citation_intent.classifier import classify_citation

# Enough authors to tell teams apart. A collaboration may list thousands.
MAX_FAMILY_NAMES = 30


def header_row(
    source_id: str, parsed: ParsedDocument, keys: PaperKeys, left_out: LeftOut, *, stands_alone: bool
) -> Row:
    header, title = parsed.header, title_extent(parsed)
    authors = [author.name for author in header.authors]
    sections = [
        section.model_dump(exclude={"start", "end"}) | {"page": parsed.locate(section.start, section.end).page}
        for section in left_out.within(limits.SECTIONS, parsed.sections)
    ]
    keyed = _keyed(keys, [] if stands_alone else authors, dirty.dirty_key(dirty.WORK, keys.own_key))
    return {
        # The id includes the keys, so an extraction with new keys deletes the old record and marks the old keys dirty.
        "id": stable_id("header", source_id, *keys, keyed["author_key"]),
        "title": parsed.title,
        "year": parsed.year,
        **header.model_dump(include={"date", "venue", "doi", "arxiv_id"}),
        "abstract": parsed.text[slice(*header.abstract)] if header.abstract else None,
        "authors": authors,
        # A property cannot hold nested values.
        "affiliations_json": json.dumps([author.affiliations for author in header.authors]),
        "sections_json": json.dumps(sections),
        "origin": "rule:header",
        **keyed,
        **(quoted(parsed, title) if title else {}),
    }


def reference_rows(source_id: str, parsed: ParsedDocument, citing_key: str) -> list[Row]:
    return [
        _reference(source_id, parsed, reference, position, citing_key)
        for position, reference in enumerate(parsed.references)
    ]


def amended_rows(source_id: str, parsed: ParsedDocument, citing_key: str) -> list[Row]:
    """An erratum's title is a reference to the paper that it corrects, which its reference list may not hold."""
    title, extent = corrected_title(parsed.title or ""), title_extent(parsed)
    if not (title and extent):
        return []
    authors = [author.name for author in parsed.header.authors]
    reference = Reference(start=extent[0], end=extent[1], title=title, authors=authors)
    return [_reference(source_id, parsed, reference, -1, citing_key)]


def _reference(source_id: str, parsed: ParsedDocument, reference: Reference, position: int, citing_key: str) -> Row:
    keys = keys_of_reference(source_id, reference)
    keyed = _keyed(keys, reference.authors, dirty.dirty_key(dirty.WORK, citing_key))
    return {
        "id": stable_id("reference", source_id, position, citing_key, *keys, keyed["author_key"]),
        "position": position,
        **reference.model_dump(exclude={"start", "end"}),
        "origin": "rule:references",
        "citing_key": citing_key,
        **keyed,
        **quoted(parsed, (reference.start, reference.end)),
    }


def _keyed(keys: PaperKeys, authors: list[str], *also_dirty: str) -> Row:
    block = author_key(authors)
    return {
        **keys._asdict(),
        "author_key": block,
        "family_names": family_names(authors[:MAX_FAMILY_NAMES]),
        "dirty_keys": [*dirty.dirty_keys(dirty.PAPER, [*keys.present(), block]), *also_dirty],
    }


def citation_rows(parsed: ParsedDocument, references: list[Row], left_out: LeftOut) -> Iterator[Row]:
    """One for each sentence that cites an entry, however often it does."""
    markers: dict[int, dict[Extent, Extent]] = defaultdict(dict)
    for citation in parsed.citations:
        markers[citation.reference].setdefault(citation.sentence, (citation.start, citation.end))
    section_starts = [section.start for section in parsed.sections]
    for position, by_sentence in markers.items():
        reference_id = references[position]["id"]
        for sentence, marker in left_out.within(limits.CITING_SENTENCES, list(by_sentence.items())):
            index = bisect_right(section_starts, marker[0]) - 1
            section = parsed.sections[index].title if index >= 0 else None
            properties = {
                "id": stable_id("citation", reference_id, *sentence),
                "marker": parsed.text[slice(*marker)],
                "section": section,
                "origin": "rule:citations",
                **_intent(parsed, sentence, marker, section),
                **quoted(parsed, sentence),
            }
            yield {"properties": properties, "reference_id": reference_id}


def _intent(parsed: ParsedDocument, sentence: Extent, marker: Extent, section: str | None) -> Row:
    """A table's row is no sentence, and its caption runs on into notes, so neither is judged by its words."""
    block = parsed.block_at(marker[0])
    if block >= 0 and parsed.blocks[block].kind in ("table", "caption"):
        return {}
    within = (marker[0] - sentence[0], marker[1] - sentence[0])
    judged = classify_citation(parsed.text[slice(*sentence)], within, section)
    return {"intent": judged.intent, "intent_confidence": judged.confidence, "intent_origin": judged.origin}


def title_extent(parsed: ParsedDocument) -> Extent | None:
    return next(((block.start, block.end) for block in parsed.blocks if block.kind == "title"), None)


def quoted(parsed: ParsedDocument, extent: Extent) -> Row:
    return {"text": parsed.text[slice(*extent)], **parsed.locate(*extent)._asdict()}
