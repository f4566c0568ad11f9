"""The general vocabulary of metrics, splits and tasks, with what a user's file adds to it."""

import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

import regex
from pydantic import BaseModel, ConfigDict

from citeloom_domain.research.ontology import Split

BUILT_IN = Path(__file__).with_name("vocabulary.toml")
_LONGEST_AMBIGUOUS = 3
_PARAMETER = r"(?P<k>\d+(?:\.\d+)?|(?-i:[LSMWl]))"


class _MetricEntry(BaseModel):
    model_config = ConfigDict(extra="forbid")

    aliases: list[str] = []
    short: list[str] = []
    higher_is_better: bool = True
    percent: bool = False
    cost: bool = False


class VocabularyFile(BaseModel):
    model_config = ConfigDict(extra="forbid")

    splits: dict[Split, list[str]] = {}
    words: dict[Literal["not_results", "not_result_tables", "task_heads"], list[str]] = {}
    metrics: dict[str, _MetricEntry] = {}


class Metric(NamedTuple):
    name: str
    higher_is_better: bool | None
    percent: bool
    cost: bool


class MetricUse(NamedTuple):
    metric: Metric
    start: int
    end: int

    def moved_by(self, offset: int) -> "MetricUse":
        return self._replace(start=self.start + offset, end=self.end + offset)


class Vocabulary:
    def __init__(self, *additions: VocabularyFile) -> None:
        files = [VocabularyFile.model_validate(tomllib.loads(BUILT_IN.read_text(encoding="utf-8"))), *additions]
        entries = {name: entry for file in files for name, entry in file.metrics.items()}
        self._in_prose = _MetricFinder(entries, with_short=False)
        self._in_headers = _MetricFinder(entries, with_short=True)
        self._splits: dict[Split, regex.Pattern[str]] = {
            split: _any_of(word for file in files for word in file.splits.get(split, [])) for split in files[0].splits
        }
        words = {kind: [word for file in files for word in file.words.get(kind, [])] for kind in files[0].words}
        self.not_results = _any_of(words["not_results"])
        self.not_result_tables = _any_of(words["not_result_tables"])
        self.task_heads = _any_of(words["task_heads"])

    def metrics(self, text: str, *, header: bool = False) -> list[MetricUse]:
        return list((self._in_headers if header else self._in_prose).find(text))

    def metric_called(self, name: str) -> Metric | None:
        """The metric that a whole name spells."""
        return next((use.metric for use in self.metrics(name, header=True) if use.end - use.start == len(name)), None)

    def splits(self, text: str) -> list[tuple[Split, int, int]]:
        """In the order of the text. "test-dev" is one split, and not two."""
        found = [(split, *match.span()) for split, pattern in self._splits.items() for match in pattern.finditer(text)]
        longest = [one for one in found if not any(o != one and o[1] <= one[1] and one[2] <= o[2] for o in found)]
        return sorted(longest, key=lambda use: use[1])


class _MetricFinder:
    def __init__(self, entries: dict[str, _MetricEntry], *, with_short: bool) -> None:
        spellings = [
            (spelling, name)
            for name, entry in entries.items()
            for spelling in (name, *entry.aliases, *(entry.short if with_short else ()))
        ]
        spellings.sort(key=lambda pair: -len(pair[0]))
        self._entries = entries
        self._any = _any_of(spelling for spelling, _ in spellings)
        self._each = [(_any_of([spelling]), name) for spelling, name in spellings]
        self._with_short = with_short
        self._identify = cache(self._identify_spelling)

    def find(self, text: str) -> Iterator[MetricUse]:
        for match in self._any.finditer(text):
            # The IoU of "mAP @ IoU" is a threshold.
            is_threshold = text.endswith(("@", "@ "), 0, match.start())
            if not is_threshold and (metric := self._identify(match[0])):
                yield MetricUse(metric, *match.span())

    def _identify_spelling(self, written: str) -> Metric | None:
        match, name = next((match, name) for pattern, name in self._each if (match := pattern.fullmatch(written)))
        # In a sentence, "map" is an ordinary word and "Cer" a surname.
        is_acronym = written.lower() == name.lower() and written.isalpha() and not name[1:].islower()
        if is_acronym and not self._with_short and written[1:].islower() and len(name) <= _LONGEST_AMBIGUOUS:
            return None
        entry = self._entries[name]
        parameter = (match.groupdict().get("k") or "").upper()
        return Metric(name.replace("{k}", parameter), entry.higher_is_better, entry.percent, entry.cost)


def _any_of(spellings: Iterable[str]) -> regex.Pattern[str]:
    def pattern(spelling: str) -> str:
        parts = [
            _PARAMETER if part == "{k}" else regex.escape(part)
            for part in regex.split(r"(\{k\})|[ -]", spelling)
            if part
        ]
        return "[ _-]?".join(parts).replace("'", "['’]").replace("@", " ?@ ?")

    choices = "|".join(map(pattern, sorted(spellings, key=len, reverse=True))) or "(?!)"
    return regex.compile(rf"(?<![\p{{L}}\d])(?:{choices})(?![\p{{L}}\d])", regex.IGNORECASE)
