"""The methods, data sets, subsets and metrics that a sentence names, spelled as the paper's results spell them."""

from collections import defaultdict
from collections.abc import Iterator

import regex

from citeloom_common.names import plain_name
from citeloom_common.parsed import Extent
from citeloom_common.research.families import member_of
from citeloom_extractor.findings.borrowed import distinct
from citeloom_extractor.findings.model import Findings, Kind, Named
from citeloom_extractor.findings.roles import STRONG, NameUse
from citeloom_extractor.mentions.shapes import COINED, is_common_word
from citeloom_extractor.results.context import PaperContext

_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_NUMBER_WORD = regex.compile(rf"(?i)\b(?:{'|'.join(_NUMBER_WORDS)})(?=-)")
_NAME_PART = regex.compile(r"\p{Lu}\p{Ll}{3,}")
_LOWER_WORD = regex.compile(r"\p{L}{4,}")
_WORDS_BEFORE = regex.compile(r"(?r)\b(?:[Tt]he|[Aa]n?) ((?:[\p{Ll}-]+ ){1,3})$")
# Words that any method can be called, and so tell none apart.
_GENERAL = frozenset(("base", "mode", "meth", "syst", "appr", "orig", "prop", "sing", "best", "larg", "smal", "netw"))
_TRAINED_ON = regex.compile(r"(?ri)(?:train|tun|learn)(?:ed|ing) (?:\w+ ){0,2}(?:on|with|from|using) (?:the )?$")
_CONTEXT = 50
_STEM_LENGTH = 4
# With more methods than this, a word such as "sparse" fits too many of them.
_MAX_DESCRIBED = 6


class Names:
    def __init__(self, paper: PaperContext, findings: Findings) -> None:
        self.paper = paper
        results = [result for result in findings.results if not result.held]
        self._methods = _by_key([result.method for result in results] + findings.proposes)
        self._datasets = _by_key([result.dataset for result in results if result.dataset])
        self._families = {member_of(named.name).family for named in self._methods.values()}
        self._subsets = sorted({result.subset for result in results if result.subset})
        # Those that are measured alike with another, and so can be a side of a comparison.
        measures = defaultdict(list)
        for result in results:
            measures[result.dataset and result.dataset.name, result.metric and result.metric.name].append(result.method)
        self.compared = distinct(named for group in measures.values() if len(distinct(group)) > 1 for named in group)
        self._descriptions = self._describe() if len(self.compared) <= _MAX_DESCRIBED else {}

    def methods(self, extent: Extent) -> list[Named]:
        return [_at(use, self._method_name(use), "method") for use in self._uses(extent) if self._is_method(use)]

    def described(self, start: int, end: int) -> list[Named]:
        """The methods that some words can only mean: "the sparse retriever", if the paper calls only one sparse."""
        stems = _stems(self.paper.roles.text[start:end])
        return [named for named, own in self._descriptions.items() if own & stems]

    def datasets(self, extent: Extent) -> list[Named]:
        text = self.paper.roles.text
        return distinct(
            _at(use, name, "dataset")
            for use in self._uses(extent)
            if not _TRAINED_ON.search(text[max(extent[0], use.start - _CONTEXT) : use.start])
            for name in self._dataset_names(use)
        )

    def metrics(self, extent: Extent) -> list[Named]:
        start, end = extent
        return distinct(
            Named(name=use.metric.name, kind="metric", start=start + use.start, end=start + use.end)
            for use in self.paper.vocabulary.metrics(self.paper.roles.text[start:end])
        )

    def subsets(self, sentence: str) -> list[str]:
        text = _NUMBER_WORD.sub(lambda word: str(_NUMBER_WORDS.index(word[0].casefold()) + 1), sentence).lower()
        named = (subset for subset in self._subsets if len(subset) > 2 and subset.lower() in text)
        return [subset for subset in named if regex.search(rf"(?<!\w){regex.escape(subset.lower())}(?!\w)", text)]

    def _uses(self, extent: Extent) -> Iterator[NameUse]:
        return (use for use in self.paper.roles.names(*extent) if not self.paper.is_metric(use.name))

    def _is_method(self, use: NameUse) -> bool:
        if plain_name(use.name) in self._datasets:
            return False
        leaning = self.paper.roles.leaning(use.name)
        if member_of(use.name).family in self._families:
            return leaning < STRONG or plain_name(use.name) in self._methods
        return leaning < 0 and bool(COINED.search(use.name))

    def _method_name(self, use: NameUse) -> str:
        known = self._methods.get(plain_name(use.name))
        return known.name if known else use.name

    def _dataset_names(self, use: NameUse) -> list[str]:
        """A name without a version stands for each version that the paper has results on."""
        name = self.paper.usual_name(use)
        if known := self._datasets.get(plain_name(name)):
            return [known.name]
        if versions := [
            each.name for each in self._datasets.values() if member_of(each.name).family == plain_name(name)
        ]:
            return versions
        is_dataset = self.paper.roles.leaning(name) >= STRONG and not (self._is_method(use) or self.paper.is_own(name))
        return [name] if is_dataset else []

    def _describe(self) -> dict[Named, set[str]]:
        """For each method, the parts of its name and the words before it that no other method has."""
        text = self.paper.roles.text
        stems = {plain_name(named.name): _stems(" ".join(_NAME_PART.findall(named.name))) for named in self.compared}
        for use in (use for extent in self.paper.roles.sentences for use in self.paper.roles.names(*extent)):
            key = plain_name(use.name)
            if key in stems and (words := _WORDS_BEFORE.search(text[max(0, use.start - _CONTEXT) : use.start])):
                # The last of several is a noun that fits the other methods too.
                adjectives = words[1].split()[:-1] or words[1].split()
                if not any(map(is_common_word, words[1].split())):
                    stems[key] |= _stems(" ".join(adjectives))
        return {
            named: own.difference(*(other for other in stems.values() if other is not own))
            for named, own in zip(self.compared, stems.values(), strict=True)
        }


def _stems(text: str) -> set[str]:
    return {word[:_STEM_LENGTH].lower() for word in _LOWER_WORD.findall(text)} - _GENERAL


def _by_key(names: list[Named]) -> dict[str, Named]:
    return {plain_name(named.name): named for named in distinct(names)}


def _at(use: NameUse, name: str, kind: Kind) -> Named:
    return Named(name=name, kind=kind, start=use.start, end=use.end)
