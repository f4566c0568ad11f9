"""All the evidence of one source."""

from dataclasses import dataclass, field

from citeloom_common.graph.store import Row
from citeloom_domain.ids import digest, stable_id
from citeloom_domain.parsed import Notice, ParsedDocument
from citeloom_domain.research.edits import Change, CorrectCell, CorrectHeader, SplitPaper
from citeloom_domain.research.paper_keys import keys_of_document
from citeloom_domain.research.vocabulary import Vocabulary
from citeloom_extractor.corrections import correct_cells, with_corrected_header
from citeloom_extractor.evidence import findings as found
from citeloom_extractor.evidence import records
from citeloom_extractor.evidence.byline import author_mentions, byline_properties
from citeloom_extractor.evidence.mentions import Mentions
from citeloom_extractor.findings.extractor import read_findings
from citeloom_extractor.llm.extractor import LlmExtractions
from citeloom_extractor.llm.grounding import Grounded, ground
from citeloom_extractor.llm.tables import settle_headers
from citeloom_extractor.mentions.extractor import find_mentions


@dataclass
class EvidenceRows:
    # The rows of each statement that writes some, in the order in which they must run.
    rows: dict[str, list[Row]]
    notices: list[Notice] = field(default_factory=list)


def is_paper(parsed: ParsedDocument) -> bool:
    """Every PDF is taken for one. Any other file must show a paper's parts."""
    return parsed.reader.startswith("pdf") or bool(parsed.references or parsed.header.abstract)


def read_evidence(
    source_id: str,
    parsed: ParsedDocument,
    vocabulary: Vocabulary | None,
    changes: dict[str, Change],
    extractions: LlmExtractions | None = None,
) -> EvidenceRows:
    """`changes` are the user's edits of this source, which override both the rules and the LLM's `extractions`."""
    extractions = extractions or LlmExtractions()
    grounded = ground(parsed, extractions.prose)
    opening = records.title_extent(parsed) or (0, min(1, len(parsed.text)))
    own_key = _own_key(source_id, parsed, changes)
    parsed = with_corrected_header(parsed, changes.values(), opening)
    stands_alone = any(isinstance(change, SplitPaper) for change in changes.values())
    keys = keys_of_document(source_id, parsed)._replace(own_key=own_key)
    mentions = Mentions(source_id, parsed, find_mentions(parsed) | author_mentions(parsed))
    references = records.reference_rows(source_id, parsed, keys.own_key)
    paper, findings = read_findings(parsed, vocabulary)
    left_out, rows = paper.left_out, {}
    # The user's catalogue may name a work that shows none of a paper's parts.
    if is_paper(parsed) or any(isinstance(change, CorrectHeader) for change in changes.values()):
        header = records.header_row(source_id, parsed, keys, left_out, stands_alone=stands_alone)
        rows = _paper_rows(source_id, parsed, header | byline_properties(parsed, mentions, opening), references)
        rows["write_citations"] = list(records.citation_rows(parsed, references, left_out))
    if extractions.tables:
        settle_headers(findings, extractions.tables, changes.values())
    unplaced = correct_cells(findings.results, changes, paper.vocabulary)
    found.give_roles(paper, findings, mentions)
    rows["write_results"] = list(found.result_rows(source_id, paper, findings, mentions, references))
    claims = found.claim_rows(source_id, paper, findings, mentions, grounded.claims, by_rules=is_paper(parsed))
    rows["write_claims"] = list(claims)
    found.tie_to_papers(paper, mentions, keys.own_key, references)
    rows["write_statements"] = statement_rows(source_id, parsed, grounded, mentions)
    notices = ([_unplaced(unplaced)] if unplaced else []) + dropped_notices(grounded)
    rows = {"write_mentions": mentions.rows(left_out)} | rows
    return EvidenceRows(rows, notices + left_out.notices())


def _own_key(source_id: str, as_read: ParsedDocument, changes: dict[str, Change]) -> str:
    """A corrected header keeps its key, and so its paper's id and merges. Each split gives a new, unmerged key."""
    splits = [edit_id for edit_id, change in changes.items() if isinstance(change, SplitPaper)]
    return digest(source_id, splits[-1]) if splits else keys_of_document(source_id, as_read).own_key


def _paper_rows(source_id: str, parsed: ParsedDocument, header: Row, references: list[Row]) -> dict[str, list[Row]]:
    entries = {"HAS_REFERENCE": references, "AMENDS": records.amended_rows(source_id, parsed, header["own_key"])}
    return {
        "write_header": [{"properties": header}],
        "write_references": [
            {"properties": row, "header_id": header["id"], "edge": edge} for edge in entries for row in entries[edge]
        ],
    }


def _unplaced(changes: list[CorrectCell]) -> Notice:
    cells = ", ".join(f"{change.anchor.quote} ({change.anchor.label})" for change in changes)
    return Notice(
        code="edit_unplaced",
        message=f"These corrected cells are no longer read as results, so their edits have no effect: {cells}.",
        pages=sorted({change.anchor.page for change in changes}),
    )


def statement_rows(source_id: str, parsed: ParsedDocument, grounded: Grounded, mentions: Mentions) -> list[Row]:
    """Also adds the LLM's names to the mentions. Call this last, so that they affect no rule."""
    ids = {key: mentions.add(mention)["id"] for key, mention in grounded.mentions.items()}
    rows: dict[str, Row] = {}
    for each in grounded.statements:
        ends = {"subject": ids[each.subject], "object": ids[each.object]}
        statement_id = stable_id("statement", source_id, *each.extent, *ends.values(), each.predicate)
        properties = {"id": statement_id, "predicate": each.predicate, "origin": each.origin}
        # An abbreviation and its long form are one mention.
        if ends["subject"] != ends["object"]:
            rows[statement_id] = {"properties": properties | records.quoted(parsed, each.extent), **ends}
    return list(rows.values())


def dropped_notices(grounded: Grounded) -> list[Notice]:
    counts = ", ".join(f"{kind}: {count}" for kind, count in sorted(grounded.dropped.items()))
    message = f"Items from the model were dropped, since the source does not have their words ({counts})."
    return [Notice(code="model_items_dropped", message=message)] if counts else []
