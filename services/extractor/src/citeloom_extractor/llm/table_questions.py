"""Which doubtful tables the LLM is asked about, and the candidates that it may choose from."""

from collections import defaultdict
from collections.abc import Iterator

from citeloom_domain import limits
from citeloom_domain.grouping import batches, distinct_by
from citeloom_domain.parsed import Extent, Table
from citeloom_domain.research.vocabulary import Metric, MetricUse
from citeloom_domain.text.names import plain_name
from citeloom_extractor.findings.used_work import distinct
from citeloom_extractor.llm.grounding import first_place
from citeloom_extractor.llm.tables import Series, TableQuestion
from citeloom_extractor.paper.context import PaperContext
from citeloom_extractor.paper.model import ExtractedResult, Named, PaperFindings
from citeloom_extractor.results.confidence import HELD_BELOW, confidence

DATASET_DOUBTS = frozenset({"dataset_unknown", "dataset_ambiguous", "dataset_from_section"})
# These bound a request's size.
SERIES_PER_QUESTION, MAX_CANDIDATES = 16, 20
ROWS_SHOWN, CELLS_SAMPLED, SENTENCES_SHOWN, LONGEST_SHOWN = 6, 2, 6, 400


def table_questions(paper: PaperContext, findings: PaperFindings) -> list[TableQuestion]:
    """A wide table takes several questions."""
    doubtful = [
        (table, list(series))
        for table in paper.parsed.tables
        for series in batches(_series(table, findings.results), SERIES_PER_QUESTION)
    ]
    asked = paper.left_out.within(limits.TABLE_QUESTIONS, doubtful)
    return list(filter(None, (_question(table, series, paper, findings) for table, series in asked)))


def _question(table: Table, series: list[Series], paper: PaperContext, findings: PaperFindings) -> TableQuestion | None:
    text = paper.parsed.text
    contexts = paper.table_contexts(table)
    nearby = [sentence for context in contexts for sentence in context.sentences]
    prose = [sentence for context in contexts if context.source != "caption" for sentence in context.sentences]
    headers = list(_header_words(table, [findings.results[each.results[0]] for each in series], text))
    question = TableQuestion(
        page=table.page,
        caption=text[slice(*table.caption)][:LONGEST_SHOWN] if table.caption else "",
        rows=_rows(table),
        context=[text[start:end][:LONGEST_SHOWN] for start, end in list(dict.fromkeys(prose))[:SENTENCES_SHOWN]],
        series=series,
        datasets=_datasets(headers, nearby, paper, findings),
        metrics=_metrics(headers, nearby, paper),
    )
    return question if question.datasets or question.metrics else None


def _wanted(result: ExtractedResult) -> list[str]:
    return ["dataset"] if result.metric else ["dataset", "metric"]


def _may_be_freed(result: ExtractedResult) -> bool:
    """A result that is also held for another reason, such as being an average, is not worth a question."""
    others = [doubt for doubt in result.doubts if not doubt.startswith("dataset_") and doubt != "conflict"]
    lacks_dataset = not DATASET_DOUBTS.isdisjoint(result.doubts)
    return result.held and lacks_dataset and confidence([*others, "dataset_from_model"]) >= HELD_BELOW


def _series(table: Table, results: list[ExtractedResult]) -> list[Series]:
    starts = {cell.start for cell in table.cells}
    alike = defaultdict(list)
    for index, result in enumerate(results):
        if result.start in starts and _may_be_freed(result):
            words = (result.subset, result.split, result.metric and result.metric.name)
            alike[", ".join(word for word in words if word), tuple(_wanted(result))].append(index)
    return [
        Series(header, [_shown(results[index]) for index in indexes[:CELLS_SAMPLED]], list(wanted), indexes)
        for (header, wanted), indexes in alike.items()
    ]


def _shown(result: ExtractedResult) -> str:
    return f"{result.label}: {result.printed}"


def _rows(table: Table) -> list[str]:
    rows = defaultdict(list)
    for cell in table.cells:
        rows[cell.row].append(cell.text)
    return [" | ".join(rows[row])[:LONGEST_SHOWN] for row in sorted(rows)[:ROWS_SHOWN]]


def _header_words(table: Table, results: list[ExtractedResult], text: str) -> Iterator[Named]:
    """The rules take a header that they do not understand for a subset."""
    for words in dict.fromkeys(part for result in results if result.subset for part in result.subset.split(", ")):
        places = (first_place(words, text, (cell.start, cell.end)) for cell in table.cells if words in cell.text)
        if plain_name(words) and (place := next(filter(None, places), None)):
            yield Named(name=words, kind="dataset", start=place[0], end=place[1])


def _datasets(headers: list[Named], nearby: list[Extent], paper: PaperContext, findings: PaperFindings) -> list[Named]:
    """The table's own words first, then the names around it, then the paper's other datasets."""
    methods = {plain_name(result.method.name) for result in findings.results}
    around = [
        paper.named(use, "dataset")
        for sentence in nearby
        for use in paper.roles.names(*sentence)
        if paper.roles.leaning(use.name) >= 0 and not (paper.is_own(use.name) or paper.is_metric(use.name))
    ]
    known = [each for each in (*findings.introduces, *findings.evaluates_on, *findings.uses) if each.kind == "dataset"]
    named = distinct([*headers, *around[: MAX_CANDIDATES // 2], *known])
    return [each for each in named if plain_name(each.name) not in methods][:MAX_CANDIDATES]


def _metrics(headers: list[Named], nearby: list[Extent], paper: PaperContext) -> list[MetricUse]:
    """A header that the vocabulary lacks is offered as printed, with no direction."""
    printed = [MetricUse(Metric(each.name, None, percent=False, cost=False), each.start, each.end) for each in headers]
    stated = paper.metrics_in((*nearby, *paper.roles.sentences))
    return distinct_by((*printed[: MAX_CANDIDATES // 2], *stated), lambda use: use.metric.name)[:MAX_CANDIDATES]
