"""The extractor's public module: what it finds in a parsed file, with no server, for `inspect` and `add --dry-run`."""

from typing import Any, NamedTuple

from pydantic import BaseModel

from citeloom_common.llm.prompts import Tokens
from citeloom_domain.limits import LeftOut
from citeloom_domain.parsed import ParsedDocument
from citeloom_domain.research.vocabulary import Vocabulary
from citeloom_extractor.claims.extractor import find_claims
from citeloom_extractor.evidence import records
from citeloom_extractor.evidence.source import is_paper
from citeloom_extractor.findings.extractor import read_findings
from citeloom_extractor.lineage.parents import find_parents
from citeloom_extractor.llm import prose, tables
from citeloom_extractor.llm.table_questions import table_questions
from citeloom_extractor.paper.model import PaperFindings


class QuotedClaim(BaseModel):
    type: str
    page: int
    text: str


class InspectedPaper(PaperFindings):
    # Each proposed method with one that it is built on.
    extends: list[tuple[str, str]]
    claims: list[QuotedClaim]


class ModelWork(NamedTuple):
    """The extractor's own requests to a language model, and the evidence that later stages may ask about."""

    requests: list[Tokens]
    is_paper: bool
    citations: list[dict[str, Any]]
    claims: list[str]


def inspect_paper(document: ParsedDocument, vocabulary: Vocabulary) -> InspectedPaper:
    """A limit that the tables pass is added to the document's warnings."""
    paper, findings = read_findings(document, vocabulary)
    document.warnings += paper.left_out.notices()
    claims = [
        QuotedClaim(
            type=each.type, page=document.locate(each.start, each.end).page, text=document.text[each.start : each.end]
        )
        for each in find_claims(paper, findings)
    ]
    extends = [(each.child.name, each.parent.name) for each in find_parents(paper, findings)]
    return InspectedPaper(**dict(findings), extends=extends, claims=claims)


def model_work(document: ParsedDocument, vocabulary: Vocabulary) -> ModelWork:
    paper, findings = read_findings(document, vocabulary)
    requests = [prose.PROMPT.estimate(prose.prose_data(document, batch)) for batch in prose.prose_batches(document)]
    requests += [tables.PROMPT.estimate(question.data) for question in table_questions(paper, findings)]
    if not is_paper(document):
        return ModelWork(requests, False, [], [])
    citations = records.citation_rows(document, records.reference_rows("", document, ""), LeftOut())
    claims = [document.text[claim.start : claim.end] for claim in find_claims(paper, findings)]
    return ModelWork(requests, True, [row["properties"] for row in citations], claims)
