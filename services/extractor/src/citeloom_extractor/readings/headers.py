"""The request to say what a doubtful table's numbers measure. The model only chooses among the paper's own words."""

from collections.abc import Sized
from typing import Any, NamedTuple

from pydantic import BaseModel

from citeloom_common.llm.prompts import prompt_beside
from citeloom_common.research.vocabulary import MetricUse
from citeloom_extractor.findings.model import Named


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
        """A small model also fills in a metric that is not wanted, which is never read."""
        for choice in reply.series:
            _require_among(self.series, "series", choice.series)
            _require_among(self.datasets, "dataset", choice.dataset)
            if "metric" in self.series[choice.series - 1].wanted:
                _require_among(self.metrics, "metric", choice.metric)


def _require_among(candidates: Sized, name: str, number: int | None) -> None:
    if number is not None and not 1 <= number <= len(candidates):
        raise ValueError(f"There is no {name} with the number {number}.")


class TableReading(NamedTuple):
    question: TableQuestion
    reply: HeaderReply
    origin: str


PROMPT = prompt_beside(__file__, HeaderReply, tier="auxiliary", max_output_tokens=600)
