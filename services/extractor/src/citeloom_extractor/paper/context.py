"""A paper's shared state during extraction, and what the text around each table says of its numbers."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import regex

from citeloom_domain.limits import LeftOut
from citeloom_domain.parsed import READ_BY_OCR, Extent, ParsedDocument, Table
from citeloom_domain.research.ontology import Split
from citeloom_domain.research.vocabulary import MetricUse, Vocabulary
from citeloom_domain.text.names import plain_name
from citeloom_domain.text.sentences import split_sentences
from citeloom_extractor.paper.model import Kind, Named
from citeloom_extractor.paper.roles import STRONG, WEAK, NameUse, Roles, family

Source = Literal["caption", "text", "section"]
_REFERS_TO_TABLE = regex.compile(r"\b(?:Tables?|Tab\.|TABLE) ?([A-Z]?\.?\d+(?:\.\d+)?|[IVX]+\b)")
_TRAINED_ON = regex.compile(
    r"(?r)(?i)(?:trained|pre-?training|tuned|learned) (?:\w+ )?(?:on|in|over|with|from) (?:the )?$"
)
_WITH_NOUN = regex.compile(r" (?i:benchmark|dataset|corpus)")
# "test" is also a verb.
_SPLIT_CONTEXT = regex.compile(
    r"(?i)\b(?:sets?|splits?|data|results?|accurac\w+|errors?|performance|scores?|on|comparison)\b"
)
_NOT_A_SPLIT = regex.compile(r"(?i)[ -](?:time|size|whether|our|the|of the)\b")
_CAPTION_LABEL_LENGTH = len("Table 10.10.")
_CONTEXT = 40
# A paper has a main dataset if that has this share of all its mentions of datasets that it evaluates on.
_MAIN_DATASET_SHARE = 0.55
_MAIN_METRIC_SHARE = 0.7
_MIN_MAIN_USES = 3


@dataclass
class TableContext:
    """Some sentences about a table, with the datasets and splits that they name."""

    source: Source
    sentences: list[Extent]
    datasets: list[Named]
    splits: list[Split]
    # Whether it is the opening of a caption, which says what the table shows.
    is_lead: bool = False


class PaperContext:
    def __init__(self, parsed: ParsedDocument, roles: Roles, vocabulary: Vocabulary, own: list[Named]) -> None:
        self.parsed = parsed
        self.roles = roles
        self.vocabulary = vocabulary
        self.own_methods = [named for named in own if named.kind == "method"]
        self.left_out = LeftOut()
        self.scanned_pages = {page for notice in parsed.warnings if notice.code == READ_BY_OCR for page in notice.pages}
        # What the parts of an "a/b" cell were in earlier tables, by family of datasets.
        self.part_metrics: dict[str, list[MetricUse]] = {}
        self.part_variants: dict[str, list[str]] = {}
        self._own_keys = [plain_name(named.name) for named in self.own_methods]
        self._heading_starts = [block.start for block in parsed.blocks if block.kind == "heading"]
        captions = {table.caption[0] for table in parsed.tables if table.caption}
        self._referring: dict[str, list[Extent]] = defaultdict(list)
        for start, end in roles.sentences:
            for match in _REFERS_TO_TABLE.finditer(parsed.text, start, end):
                if match.start() not in captions:
                    self._referring[match[1]].append((start, end))

    def is_own(self, name: str) -> bool:
        """Whether a name starts with one of the paper's methods, or has one as a word."""
        words = [plain_name(word) for word in regex.split(r"[ +(),]+", name)]
        plain = plain_name(name)
        return any(plain.startswith(key) or any(word.startswith(key) for word in words) for key in self._own_keys)

    def is_metric(self, name: str) -> bool:
        return sum(use.end - use.start for use in self.vocabulary.metrics(name)) >= len(name) - name.count("/")

    def usual_name(self, use: NameUse) -> str:
        """The abbreviation that the paper defines for a name, if it does."""
        noun = _WITH_NOUN.match(self.roles.text, use.end)
        return (
            self.roles.short_form(use.name + (noun[0] if noun else "")) or self.roles.short_form(use.name) or use.name
        )

    def named(self, use: NameUse, kind: Kind) -> Named:
        return Named(name=self.usual_name(use), kind=kind, start=use.start, end=use.end)

    def metrics_in(self, sentences: Iterable[Extent]) -> Iterator[MetricUse]:
        for start, end in sentences:
            yield from (use.moved_by(start) for use in self.vocabulary.metrics(self.roles.text[start:end]))

    @cached_property
    def main_dataset(self) -> Named | None:
        uses = [use for use in self._dataset_uses(self.roles.sentences, STRONG) if use.as_dataset]
        counts = Counter(family(self.usual_name(use)) for use in uses)
        for key, count in counts.most_common(1):
            if count >= max(_MIN_MAIN_USES, _MAIN_DATASET_SHARE * len(uses)):
                return self.named(next(use for use in uses if family(self.usual_name(use)) == key), "dataset")
        return None

    @cached_property
    def main_metric(self) -> MetricUse | None:
        scores = [use for use in self.metrics_in(self.roles.sentences) if not use.metric.cost]
        for metric, count in Counter(use.metric for use in scores).most_common(1):
            if count >= max(_MIN_MAIN_USES, _MAIN_METRIC_SHARE * len(scores)):
                return next(use for use in scores if use.metric == metric)
        return None

    def table_contexts(self, table: Table) -> list[TableContext]:
        """The caption, the sentences that refer to the table, and its section: the most trusted first."""
        caption = split_sentences(self.roles.text, *table.caption) if table.caption else []
        # "Table 2." is a sentence to the splitter.
        opening = 2 if caption and caption[0][1] - caption[0][0] <= _CAPTION_LABEL_LENGTH else 1
        referring = self._referring.get(table.number or "", [])
        section = self._section_of(referring[0][0] if referring else table.cells[0].start)
        parts: list[tuple[Source, list[Extent]]] = [
            ("caption", [table.subcaption] if table.subcaption else []),
            ("caption", caption[:opening]),
            ("caption", caption[opening:]),
            ("text", referring),
            ("section", section[:1]),
            ("section", section[1:]),
        ]
        contexts = [
            TableContext(
                source, sentences, self._datasets(sentences, source), list(dict.fromkeys(self._splits(sentences)))
            )
            for source, sentences in parts
        ]
        contexts[0].is_lead = contexts[1].is_lead = True
        return contexts

    def _section_of(self, offset: int) -> list[Extent]:
        """The heading above a place, and the sentences under it."""
        starts, sentences = self._heading_starts, self.roles.sentences
        index = bisect_right(starts, offset)
        if index == 0:
            return []
        end = starts[index] if index < len(starts) else len(self.parsed.text)
        return sentences[bisect_right(sentences, (starts[index - 1], 0)) : bisect_right(sentences, (end, 0))]

    def _datasets(self, sentences: list[Extent], source: Source) -> list[Named]:
        found: list[Named] = []
        for use in self._dataset_uses(sentences, WEAK if source == "caption" else STRONG):
            named = self.named(use, "dataset")
            if not any(plain_name(other.name).startswith(plain_name(named.name)) for other in found):
                found.append(named)
        return found

    def _dataset_uses(self, sentences: list[Extent], leaning: int) -> Iterator[NameUse]:
        """Leaves out a dataset that is named only as training data."""
        for use in (use for sentence in sentences for use in self.roles.names(*sentence)):
            is_dataset = not use.as_method and self.roles.leaning(use.name) >= leaning
            before = self.roles.text[max(use.start - _CONTEXT, 0) : use.start]
            if is_dataset and not (self.is_own(use.name) or self.is_metric(use.name) or _TRAINED_ON.search(before)):
                yield use

    def _splits(self, sentences: list[Extent]) -> Iterator[Split]:
        for sentence in (self.roles.text[start:end] for start, end in sentences):
            for split, _, end in self.vocabulary.splits(sentence) if _SPLIT_CONTEXT.search(sentence) else ():
                if split != "train" and not _NOT_A_SPLIT.match(sentence, end):
                    yield split
