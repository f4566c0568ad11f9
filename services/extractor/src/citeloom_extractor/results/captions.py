"""What a caption or nearby text says of a table: each dataset's metrics, and where the numbers came from."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby

import regex

from citeloom_domain.grouping import distinct_by
from citeloom_domain.parsed import Extent
from citeloom_domain.research.vocabulary import MetricUse
from citeloom_extractor.paper.context import PaperContext, TableContext
from citeloom_extractor.paper.roles import family
from citeloom_extractor.results.labels import MARKS, TableLabel
from citeloom_extractor.results.methods import tells_origin

_EVERY_OTHER = regex.compile(r"(?i)\b(?:others?|remaining|rest|all)\b")
_CAPITALISED = regex.compile(r"\b\p{L}*\p{Lu}[\p{L}\d]*")
# In running text these are more often plain words than metrics.
_EVERYDAY = ("precision", "recall", "error rate", "correlation", "sensitivity", "specificity")
_ANY = ""
_MIN_SECTION_USES = 2

_CLAUSE_END = regex.compile(r"(?<!\bal)\. |; ")
_FOOTNOTE = regex.compile(rf"(?P<mark>[{MARKS}])(?P<note>[^{MARKS}]*)")
_OF_ALL_OTHERS = regex.compile(r"(?i)\b(?:baselines?|other|comparison|competing)\b")


@dataclass
class StatedMetrics:
    by_dataset: dict[str, list[MetricUse]] = field(default_factory=dict)
    for_any: list[MetricUse] = field(default_factory=list)

    def of(self, dataset: str | None) -> list[MetricUse]:
        return self.by_dataset.get(family(dataset) if dataset else _ANY) or self.for_any


def stated_metrics(context: TableContext, datasets: set[str], paper: PaperContext) -> StatedMetrics:
    """`datasets` holds the families of the table's datasets."""
    stated = StatedMetrics()
    every: list[MetricUse] = []
    for sentence in context.sentences:
        uses = _metrics_in(sentence, context, paper)
        every += uses
        for metrics, keys in _pairs(sentence, uses, datasets, paper):
            for key in keys:
                stated.by_dataset.setdefault(key, _distinct(metrics))
    counts = Counter(use.metric for use in every)
    if _ANY in stated.by_dataset and context.source == "caption":
        stated.for_any = stated.by_dataset[_ANY]
    elif context.source == "caption" and (len(counts) == 1 or not stated.by_dataset):
        stated.for_any = _distinct(every)
    elif len(counts) == 1 and not stated.by_dataset and (context.source == "text" or len(every) >= _MIN_SECTION_USES):
        # Running text covers many subjects, so a metric there applies to all datasets only if it is the only one.
        stated.for_any = every[:1]
    return stated


def _metrics_in(sentence: Extent, context: TableContext, paper: PaperContext) -> list[MetricUse]:
    scores = (use for use in paper.metrics_in([sentence]) if not use.metric.cost)
    return [use for use in scores if context.source == "caption" or use.metric.name not in _EVERYDAY]


def _pairs(
    sentence: Extent, uses: list[MetricUse], datasets: set[str], paper: PaperContext
) -> list[tuple[list[MetricUse], list[str]]]:
    """Runs of metrics and runs of datasets alternate, and whichever kind comes first leads each pair."""
    if not uses:
        return []
    text = paper.roles.text
    items: list[tuple[int, MetricUse | str]] = [(use.start, use) for use in uses]
    items += [(w.start(), family(w[0])) for w in _CAPITALISED.finditer(text, *sentence) if family(w[0]) in datasets]
    items += [(other.start(), _ANY) for other in _EVERY_OTHER.finditer(text, *sentence)]
    ordered = [item for _, item in sorted(items, key=lambda pair: pair[0])]
    runs = [list(run) for _, run in groupby(ordered, key=lambda item: isinstance(item, str))]
    joined = [first + second for first, second in zip(runs[::2], runs[1::2], strict=False)]
    if len(runs) % 2 and joined:
        joined.append(runs[-2] + runs[-1])
    return [([i for i in pair if isinstance(i, MetricUse)], [i for i in pair if isinstance(i, str)]) for pair in joined]


def _distinct(uses: list[MetricUse]) -> list[MetricUse]:
    return distinct_by(uses, lambda use: use.metric.name)


class Remarks:
    def __init__(self, caption: str) -> None:
        self._footnotes: dict[str, TableLabel] = {}
        self._general: list[str] = []
        for position, clause in enumerate(_CLAUSE_END.split(caption)):
            found = list(_FOOTNOTE.finditer(clause))
            # A footnote mark refers to the words after it, or to its whole clause if that has no other mark.
            for match in found:
                note = clause if len(found) == 1 else match["note"]
                self._footnotes[match["mark"]] = TableLabel(note, 0, 0, marks=match["mark"])
            # The first clause says what is compared, as in "with previous baselines".
            if position and not found and tells_origin(clause):
                self._general.append(clause)

    def about(self, label: TableLabel) -> list[TableLabel]:
        """A label's footnotes. Failing those, the clauses that name its method or speak of all the baselines."""
        footnotes = [self._footnotes[mark] for mark in label.marks if mark in self._footnotes]
        return footnotes or [TableLabel(clause, 0, 0) for clause in self._general if _covers(clause, label)]


def _covers(clause: str, label: TableLabel) -> bool:
    return bool(_OF_ALL_OTHERS.search(clause)) or family(label.text) in map(family, _CAPITALISED.findall(clause))
