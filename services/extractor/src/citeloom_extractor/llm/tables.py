"""The prompt that asks what a doubtful table's numbers measure, and applying its reply to the held results."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sized
from typing import Any, NamedTuple

from pydantic import BaseModel

from citeloom_common.llm.prompts import prompt_beside
from citeloom_domain.research.edits import Change, CorrectCell
from citeloom_domain.research.vocabulary import MetricUse
from citeloom_domain.text.names import plain_name
from citeloom_extractor.corrections import find_cell
from citeloom_extractor.findings.used_work import distinct
from citeloom_extractor.paper.model import ExtractedResult, Named, PaperFindings
from citeloom_extractor.results.confidence import assign_confidence


# The schema's class names are part of the prompt, so renaming one discards users' cached replies.
class Choice(BaseModel):
    series: int
    dataset: int | None
    metric: int | None


class HeaderReply(BaseModel):
    series: list[Choice]


class Series(NamedTuple):
    """Held results of one table that have the same headers."""

    header: str
    sample: list[str]
    # "dataset", and "metric" where that is unknown too.
    wanted: list[str]
    # Indexes into the paper's results.
    results: list[int]


class TableQuestion(NamedTuple):
    page: int
    caption: str
    rows: list[str]
    context: list[str]
    series: list[Series]
    datasets: list[Named]
    metrics: list[MetricUse]

    @property
    def data(self) -> dict[str, Any]:
        return {
            "caption": self.caption,
            "rows": self.rows,
            "context": self.context,
            "series": [
                {"number": number, "header": each.header, "sample": each.sample, "wanted": each.wanted}
                for number, each in enumerate(self.series, 1)
            ],
            "datasets": [{"number": number, "name": each.name} for number, each in enumerate(self.datasets, 1)],
            "metrics": [{"number": number, "name": each.metric.name} for number, each in enumerate(self.metrics, 1)],
        }

    def check(self, reply: HeaderReply) -> None:
        """A metric that was not asked for is not checked, since small models fill it in and it is never used."""
        for choice in reply.series:
            _require_among(self.series, "series", choice.series)
            _require_among(self.datasets, "dataset", choice.dataset)
            if "metric" in self.series[choice.series - 1].wanted:
                _require_among(self.metrics, "metric", choice.metric)


def _require_among(candidates: Sized, name: str, number: int | None) -> None:
    if number is not None and not 1 <= number <= len(candidates):
        raise ValueError(f"There is no {name} with the number {number}.")


class TableExtraction(NamedTuple):
    question: TableQuestion
    reply: HeaderReply
    origin: str


PROMPT = prompt_beside(__file__, HeaderReply, name="headers", tier="auxiliary", max_output_tokens=600)


def settle_headers(
    findings: PaperFindings, extractions: Iterable[TableExtraction], changes: Collection[Change]
) -> None:
    """Changes the results in place, except a cell that the user has edited on the basis of the rules' values."""
    results = findings.results
    anchors = (each.anchor for each in changes if isinstance(each, CorrectCell) and not each.anchor.read_by_llm)
    edited = [find_cell(results, anchor) for anchor in anchors]
    for question, reply, origin in extractions:
        for choice in {choice.series: choice for choice in reply.series}.values():
            series = question.series[choice.series - 1]
            dataset = question.datasets[choice.dataset - 1] if choice.dataset else None
            metric = question.metrics[choice.metric - 1] if choice.metric and "metric" in series.wanted else None
            for result in (results[index] for index in series.results):
                if result not in edited:
                    _settle(result, dataset, metric, origin)
    _judge_again(results)
    settled = (result.dataset for result in results if result.read_by and result.dataset and not result.held)
    findings.evaluates_on = distinct([*findings.evaluates_on, *settled])


def _settle(result: ExtractedResult, dataset: Named | None, use: MetricUse | None, origin: str) -> None:
    if dataset:
        result.dataset, result.read_by = dataset, origin
        others = [doubt for doubt in result.doubts if not doubt.startswith("dataset_")]
        result.doubts = [*others, "dataset_from_model"]
    if use and not (result.dataset and plain_name(result.dataset.name) == plain_name(use.metric.name)):
        result.metric = Named(name=use.metric.name, kind="metric", start=use.start, end=use.end)
        result.higher_is_better, result.read_by = use.metric.higher_is_better, origin
        result.doubts = ["metric_from_model" if doubt == "metric_unknown" else doubt for doubt in result.doubts]
        # The rules put a table's fractions on the scale of per cent only where they know its metric.
        if use.metric.percent and not 1 < result.value <= 100:
            result.doubts.append("scale_unclear" if 0 <= result.value <= 1 else "out_of_range")
    if result.read_by and result.subset:
        named = {plain_name(each.name) for each in (result.dataset, result.metric) if each}
        result.subset = ", ".join(part for part in result.subset.split(", ") if plain_name(part) not in named) or None


def _judge_again(results: list[ExtractedResult]) -> None:
    """A new conflict may hold only results that the LLM changed, so the others are scored as copies."""
    by_table = defaultdict(list)
    for result in results:
        by_table[result.page, result.table].append(result if result.read_by else result.model_copy(deep=True))
    for table in by_table.values():
        for result in table:
            result.doubts = [doubt for doubt in result.doubts if doubt != "conflict"]
        assign_confidence(table)
