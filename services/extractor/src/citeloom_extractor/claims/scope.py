"""The datasets, subsets and metrics that a claim names, spelled as the paper's results spell them."""

from collections.abc import Iterator

import regex

from citeloom_domain.parsed import Extent
from citeloom_domain.research.families import member_of
from citeloom_domain.text.names import plain_name
from citeloom_extractor.claims.cues import FIGURE
from citeloom_extractor.findings.used_work import distinct
from citeloom_extractor.mentions.shapes import COINED
from citeloom_extractor.paper.context import PaperContext
from citeloom_extractor.paper.model import ExtractedResult, Named
from citeloom_extractor.paper.roles import STRONG, NameUse

_NUMBER_WORDS = {"two": "2", "three": "3", "four": "4", "five": "5", "six": "6", "seven": "7", "eight": "8"}
_NUMBER_WORD = regex.compile(rf"\b(?:{'|'.join(_NUMBER_WORDS)})(?=-)")
_NOT_MEASURED_ON = regex.compile(
    r"(?ri)(?:train|tun|learn)(?:e|ed|ing)? (?:\w+ ){0,5}?(?:on|with|from|using|of) (?:[\w.]+ ){0,7}\(?$"
)
_SPEAKS_OF_RESULTS = regex.compile(r"result|art\b|achiev|perform|reach|improv|evaluat|test")
# "FenBench 1.1 and 2.0" names two.
_FURTHER_VERSION = regex.compile(r"(?:/| and )(?P<version>v?\d\.\d)\b(?!%)")
_WORD_WITH_VERSION = regex.compile(r"\S+(?: v?\d\.\d)?")
# "GRN tasks" names a field.
_BEFORE_PLURAL = regex.compile(r"\)? (?:\w+ )?(?:tasks|problems|applications)\b")
# A name that is in no table has to stand where a result is placed.
_PLACES_RESULT = regex.compile(r"(?i)\b(?:on|in|across)\b")
_NO_SUBSET = frozenset(("all", "average", "mean", "overall", "total"))
_CONTEXT = 120
_SHORTEST_SUBSET = 3


class ScopeFinder:
    def __init__(self, paper: PaperContext, results: list[ExtractedResult]) -> None:
        self._paper = paper
        self._text = paper.roles.text
        measured = distinct(result.dataset for result in results if result.dataset)
        self._own = [result for result in results if result.origin == "proposed"]
        self._known = {plain_name(named.name): named.name for named in measured}
        self._subsets = sorted(
            {each.subset for each in results if each.subset and len(each.subset) >= _SHORTEST_SUBSET}
        )

    def datasets(self, extent: Extent) -> list[Named]:
        named = distinct(
            Named(name=name, kind="dataset", start=use.start, end=use.end)
            for use in self._paper.roles.names(*extent)
            for name in self._measured(use) or self._unmeasured(use, extent[0])
            if not self._is_trained_on(use, extent[0])
        )
        metrics = self.metrics(extent)
        if not named:
            return distinct(self._by_figures(extent, {metric.name for metric in metrics}))
        return [each for each in named if len(metrics) == 1 or not self._is_for_unread_metric(each, named, extent[1])]

    def metrics(self, extent: Extent) -> list[Named]:
        start, end = extent
        return distinct(
            Named(name=use.metric.name, kind="metric", start=start + use.start, end=start + use.end)
            for use in self._paper.vocabulary.metrics(self._text[start:end])
        )

    def subsets(self, extent: Extent) -> list[str]:
        text = _NUMBER_WORD.sub(lambda word: _NUMBER_WORDS[word[0]], self._text[slice(*extent)].lower())
        named = (subset for subset in self._subsets if not subset.isupper() and subset.lower() not in _NO_SUBSET)
        return [
            subset
            for subset in named
            if subset.lower() in text and regex.search(rf"(?<!\w){regex.escape(subset.lower())}(?![\w-])", text)
        ]

    def _is_for_unread_metric(self, dataset: Named, named: list[Named], end: int) -> bool:
        """A scope pairs each dataset with each metric. "A's BLEU and B's F1" must not come to mean only A's F1."""
        following = min((other.start for other in named if other.start > dataset.start), default=end)
        stated = {metric.name for metric in self.metrics((dataset.start, following))}
        read = {
            each.metric.name for each in self._own if each.metric and each.dataset and each.dataset.name == dataset.name
        }
        return bool(stated and read) and stated.isdisjoint(read)

    def _by_figures(self, extent: Extent, metrics: set[str]) -> Iterator[Named]:
        """Prose and tables often call a dataset differently. The paper's own number, with its metric, joins them."""
        for figure in FIGURE.finditer(self._text, *extent) if metrics else ():
            quoted = (
                each for each in self._own if each.printed == figure[0] and each.metric and each.metric.name in metrics
            )
            datasets = distinct(each.dataset for each in quoted if each.dataset)
            if len(datasets) == 1:
                yield Named(name=datasets[0].name, kind="dataset", start=figure.start(), end=figure.end())

    def _is_trained_on(self, use: NameUse, start: int) -> bool:
        match = _NOT_MEASURED_ON.search(self._text[max(start, use.start - _CONTEXT) : use.start])
        return match is not None and not _SPEAKS_OF_RESULTS.search(match[0])

    def _measured(self, use: NameUse) -> list[str]:
        """The datasets of the results that a name can mean. One without a version stands for each version."""
        words = _WORD_WITH_VERSION.findall(use.name)
        spellings = [use.name, self._paper.usual_name(use), _initials(words)]
        # The longest first, since a capital may join other words to it: "English FenBench 2.0 Test".
        spellings += [" ".join(words[at : at + size]) for size in (2, 1) for at in range(len(words) - size + 1)]
        for key in map(plain_name, spellings):
            if key in self._known:
                further = _FURTHER_VERSION.match(self._text, use.end)
                other = further and self._known.get(plain_name(f"{member_of(self._known[key]).stem} {further[1]}"))
                return [self._known[key], *([other] if other else [])]
            if versions := [name for name in self._known.values() if member_of(name).family == key]:
                return versions
        return [self._known[key] for key in map(plain_name, use.name.split("/")) if key in self._known]

    def _unmeasured(self, use: NameUse, start: int) -> list[str]:
        """A suite, or a dataset whose table was not read."""
        paper, name = self._paper, self._paper.usual_name(use)
        is_other = paper.is_own(name) or paper.is_metric(name) or _BEFORE_PLURAL.match(self._text, use.end)
        is_named_so = (COINED.search(name) or use.as_dataset) and _PLACES_RESULT.search(self._text, start, use.start)
        return [name] if is_named_so and not is_other and paper.roles.leaning(name) >= STRONG else []


def _initials(words: list[str]) -> str:
    """Without a closing "Dataset", which a short form leaves out."""
    kept = [word for word in words if word.lower() not in ("dataset", "corpus", "benchmark")]
    return "".join(word[0] for word in kept) if len(kept) > 2 else ""
