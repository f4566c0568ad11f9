"""What the extractor finds in a paper, as lines of text."""

from collections.abc import Iterator

from citeloom_common.resources.vocabulary import load_vocabulary
from citeloom_common.settings import Settings
from citeloom_extractor.offline import InspectedPaper, inspect_paper
from citeloom_tools.inspection.report import DocumentReport, aligned, section

_RESULT_COLUMNS = ["Page", "Table", "Method", "Dataset", "Metric", "Value", "Origin", "Confidence", ""]


def findings_for(report: DocumentReport, settings: Settings) -> InspectedPaper:
    """Only the results are narrowed to the chosen pages. The rest describes the whole paper."""
    findings = inspect_paper(report.document, load_vocabulary(settings.vocabulary_file))
    return findings.model_copy(update={"results": [each for each in findings.results if each.page in report.pages]})


def findings_lines(findings: InspectedPaper) -> list[str]:
    rows = [_RESULT_COLUMNS, *_result_rows(findings)] if findings.results else []
    parents = [f"{'Lineage':<13} {child} extends {parent}" for child, parent in findings.extends]
    return [
        *section("Findings", [*_roles(findings), *parents]),
        *section("Claims", (f"p. {claim.page}, {claim.type}: {claim.text}" for claim in findings.claims)),
        *section("Results", ("  ".join(row).rstrip() for row in aligned(rows))),
    ]


def _roles(findings: InspectedPaper) -> Iterator[str]:
    roles = {
        "Proposes": [each.name for each in findings.proposes],
        "Introduces": [each.name for each in findings.introduces],
        "Uses": [each.name for each in findings.uses],
        "Evaluates on": [each.name for each in findings.evaluates_on],
        "Tasks": [each.name for each in findings.tasks],
    }
    return (f"{role:<13} {'; '.join(names)}" for role, names in roles.items() if names)


def _result_rows(findings: InspectedPaper) -> Iterator[list[str]]:
    for result in findings.results:
        dataset = result.dataset.name if result.dataset else "?"
        yield [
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
