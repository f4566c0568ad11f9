"""What the extractor finds in a paper, as lines of text."""

from collections.abc import Iterator, Sequence

from pydantic import BaseModel

from citeloom_common.resources.vocabulary import load_vocabulary
from citeloom_common.settings import Settings
from citeloom_extractor.claims.extractor import find_claims
from citeloom_extractor.findings.extractor import read_findings
from citeloom_extractor.lineage.parents import find_parents
from citeloom_extractor.paper.model import ExtractedResult, Named, PaperFindings
from citeloom_tools.inspection.report import DocumentReport, aligned, section

_RESULT_COLUMNS = ["Page", "Table", "Method", "Dataset", "Metric", "Value", "Origin", "Confidence", ""]


class ShownClaim(BaseModel):
    type: str
    page: int
    text: str


class Inspected(PaperFindings):
    # Each proposed method with one that it is built on.
    extends: list[tuple[str, str]]
    claims: list[ShownClaim]


def findings_for(report: DocumentReport, settings: Settings) -> Inspected:
    """Only the results are narrowed to the chosen pages. The rest speaks of the whole paper.

    A limit that the tables pass is added to the document's warnings.
    """
    document = report.document
    paper, findings = read_findings(document, load_vocabulary(settings.vocabulary_file))
    document.warnings += paper.left_out.notices()
    claims = [
        ShownClaim(
            type=each.type, page=document.locate(each.start, each.end).page, text=document.text[each.start : each.end]
        )
        for each in find_claims(paper, findings)
    ]
    extends = [(each.child.name, each.parent.name) for each in find_parents(paper, findings)]
    results = [each for each in findings.results if each.page in report.pages]
    return Inspected(**{**dict(findings), "results": results}, extends=extends, claims=claims)


def findings_lines(findings: Inspected) -> list[str]:
    rows = [_RESULT_COLUMNS, *map(_result_row, findings.results)] if findings.results else []
    parents = [f"{'Lineage':<13} {child} extends {parent}" for child, parent in findings.extends]
    return [
        *section("Findings", [*_roles(findings), *parents]),
        *section("Claims", (f"p. {claim.page}, {claim.type}: {claim.text}" for claim in findings.claims)),
        *section("Results", ("  ".join(row).rstrip() for row in aligned(rows))),
    ]


def _roles(findings: PaperFindings) -> Iterator[str]:
    roles: dict[str, Sequence[Named]] = {
        "Proposes": findings.proposes,
        "Introduces": findings.introduces,
        "Uses": findings.uses,
        "Evaluates on": findings.evaluates_on,
        "Tasks": findings.tasks,
    }
    return (f"{role:<13} {'; '.join(each.name for each in named)}" for role, named in roles.items() if named)


def _result_row(result: ExtractedResult) -> list[str]:
    dataset = result.dataset.name if result.dataset else "?"
    return [
        str(result.page),
        result.table or "",
        result.method.name + f" ({result.setting})" * bool(result.setting),
        ", ".join(filter(None, [dataset, result.subset, result.split])),
        result.metric.name if result.metric else "?",
        f"{result.value:g}" + ("" if result.spread is None else f" ± {result.spread:g}"),
        result.origin,
        f"{result.confidence:.2f}",
        f"held: {'; '.join(result.doubts)}" * result.held,
    ]
