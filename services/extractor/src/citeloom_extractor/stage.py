"""The extractor stage: record what one source names, cites and reports."""

import asyncio

from citeloom_common.bus.events import Topic
from citeloom_common.evidence import delete_outdated_evidence, dirty_key, write_evidence
from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Row
from citeloom_common.ids import stable_id
from citeloom_common.names import NAME_KEYS, name_key
from citeloom_common.parsed import Notice, ParsedDocument
from citeloom_common.worker.stage import Stage, Work
from citeloom_extractor.findings.writing import write_findings
from citeloom_extractor.mentions.finding import find_mentions
from citeloom_extractor.mentions.model import Mention, Occurrence
from citeloom_extractor.papers.authors import author_mentions
from citeloom_extractor.papers.writing import write_paper
from citeloom_extractor.results.vocabulary import Vocabulary

QUERIES = queries_beside(__file__)
# Bounds one transaction when a book uses a name on every page. Search still finds the other chunks.
MAX_CHUNKS_PER_MENTION = 200


class ExtractorStage(Stage):
    topics = (Topic.CHUNKS_PARSED,)

    def __init__(self, vocabulary: Vocabulary | None = None) -> None:
        self._vocabulary = vocabulary

    async def run(self, work: Work) -> list[Notice]:
        parsed = await work.parsed()
        rows = await asyncio.to_thread(_rows, work.source_id, parsed)
        await write_evidence(work, QUERIES["write_mentions"], rows)
        await write_paper(work, parsed)
        await write_findings(work, parsed, self._vocabulary)
        await delete_outdated_evidence(work)
        return []


def _rows(source_id: str, parsed: ParsedDocument) -> list[Row]:
    return [
        {"properties": _properties(source_id, parsed, key, mention), "places": _places(source_id, parsed, mention)}
        for key, mention in sorted((find_mentions(parsed) | author_mentions(parsed)).items())
    ]


def _properties(source_id: str, parsed: ParsedDocument, key: str, mention: Mention) -> Row:
    candidate, first = mention.candidate, mention.occurrences[0]
    expansion_key = name_key(candidate.expansion) if candidate.expansion else None
    return {
        # With the expansion in the id, a new reading of it deletes the old mention and so marks the old key.
        "id": stable_id("mention", source_id, key, expansion_key),
        "name": candidate.name,
        "name_key": key,
        "expansion": candidate.expansion,
        "expansion_key": expansion_key,
        "kind": candidate.kind,
        "origin": candidate.origin,
        "uses": len(mention.occurrences),
        "quote": parsed.text[first.start : first.end],
        "dirty_keys": [dirty_key(NAME_KEYS, each) for each in (key, expansion_key) if each],
        **parsed.locate(first.start, first.end)._asdict(),
    }


def _places(source_id: str, parsed: ParsedDocument, mention: Mention) -> list[Row]:
    first_in_passage: dict[int, Occurrence] = {}
    for occurrence in mention.occurrences:
        first_in_passage.setdefault(occurrence.passage, occurrence)
    return [
        {"chunk_id": parsed.passages[place.passage].chunk_id(source_id), "start": place.start, "end": place.end}
        for place in list(first_in_passage.values())[:MAX_CHUNKS_PER_MENTION]
    ]
