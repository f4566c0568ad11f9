"""Turns pointers into evidence: the sentence or table row around each, on the page where it is printed."""

from collections.abc import Iterator

from citeloom_common.graph.store import Graph, Row, queries_beside
from citeloom_domain.grouping import grouped_by
from citeloom_domain.text.sentences import split_sentences, trim
from citeloom_query_api.answering.answers import Evidence
from citeloom_query_api.answering.ask.lookups.draft import Pointer

QUERIES = queries_beside(__file__)

# A sentence that is longer than this is a list or a table, and only its line is quoted.
LONGEST_QUOTE = 600
# A quote with no offset is found by this many of its first characters.
OPENING = 40
BY_LINE = ("table", "front", "title")


async def attach(graph: Graph, pointers: list[Pointer]) -> dict[Pointer, list[Evidence]]:
    """A pointer into a document that is gone has none."""
    pointers = list(dict.fromkeys(pointers))
    if not pointers:
        return {}
    spans = await graph.rows(QUERIES["locate_pointers"], pointers=[pointer._asdict() for pointer in pointers])
    by_document = grouped_by(spans, lambda span: span["document_id"])
    rows = await graph.rows(QUERIES["read_pages"], pages=list(map(_wanted, by_document.values())))
    chunks = grouped_by(rows, lambda chunk: chunk["document_id"])
    return {pointers[span["position"]]: evidence_of(span, chunks[span["document_id"]]) for span in spans}


def _wanted(spans: list[Row]) -> Row:
    """Of one document. A quote with no offset is looked for on its page and the next."""
    placed = [span for span in spans if span["start"] is not None]
    return {
        "document_id": spans[0]["document_id"],
        "pages": sorted({page for span in spans for page in (span["page"], span["page"] + 1)}),
        "extents": [[span["start"], span["start"] + len(span["quote"])] for span in placed],
        "quotes": [[span["quote"][:OPENING], len(span["quote"])] for span in spans if span["start"] is None],
    }


def evidence_of(span: Row, chunks: list[Row]) -> list[Evidence]:
    """One for each page that the words are on. Where no chunk holds them, they are quoted as they are."""
    by_page: dict[int, Evidence] = {}
    for chunk, words in _pieces(span, chunks):
        if chunk["page"] in by_page:
            by_page[chunk["page"]].quote += f" {words}"
        else:
            box = span["box"] if span["box"] and chunk["page"] == span["page"] else chunk["box"]
            by_page[chunk["page"]] = Evidence.model_validate(span | {"page": chunk["page"], "quote": words, "box": box})
    return list(by_page.values()) or [Evidence.model_validate(span)]


def _pieces(span: Row, chunks: list[Row]) -> Iterator[tuple[Row, str]]:
    start = span["start"] if span["start"] is not None else _find(span, chunks)
    if start is None:
        return
    for chunk in chunks:
        left = max(start - chunk["start"], 0)
        right = min(start + len(span["quote"]) - chunk["start"], len(chunk["text"]))
        if left < right:
            is_by_line = bool(span["is_cell"]) or chunk["kind"] in BY_LINE
            yield chunk, chunk["text"][slice(*_widened(chunk["text"], left, right, by_line=is_by_line))]


def _find(span: Row, chunks: list[Row]) -> int | None:
    on_page = [chunk for chunk in chunks if chunk["page"] >= span["page"]]
    for words in (span["quote"], span["quote"][:OPENING]):
        for chunk in on_page:
            if words and (index := chunk["text"].find(words)) >= 0:
                return int(chunk["start"] + index)
    return None


def _widened(text: str, left: int, right: int, *, by_line: bool) -> tuple[int, int]:
    line_end = text.find("\n", right)
    ways = [(text.rfind("\n", 0, left) + 1, len(text) if line_end < 0 else line_end)]
    around = [(start, end) for start, end in split_sentences(text) if start < right and left < end]
    if around and not by_line:
        ways.insert(0, (around[0][0], around[-1][1]))
    return next((trim(text, start, end) for start, end in ways if end - start <= LONGEST_QUOTE), (left, right))
