"""The methods that a sentence names or describes, spelled as the paper's results spell them."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

import regex

from citeloom_domain.research.families import member_of
from citeloom_domain.text.names import is_short_form, plain_name
from citeloom_extractor.findings.used_work import distinct
from citeloom_extractor.mentions.shapes import COINED, is_common_word
from citeloom_extractor.paper.context import PaperContext
from citeloom_extractor.paper.model import ExtractedResult, Named
from citeloom_extractor.paper.roles import STRONG, NameUse

_SIZE_FOLLOWS = regex.compile(r"-(?:tiny|small|base|medium|x*large|huge)\b")
# "QuillNet-based models" and "QuillNet distillation" are not QuillNet.
_MODIFIES = regex.compile(r"-(?:based|style|like)\b| \p{Ll}+(?:ation|ssion)\b")
_NAME_PART = regex.compile(r"\p{Lu}\p{Ll}{3,}")
_WORD = regex.compile(r"\p{L}{4,}")
_WORDS_BEFORE = regex.compile(r"(?r)\b(?:[Tt]he|[Aa]n?) ((?:[\p{Ll}-]+ ){1,3})$")
_WORDS_AFTER = regex.compile(
    r"(?: ?\[[\d, ]{1,20}\]| \([^()]{1,60}\))?(?:(?:,| is) an?| (?:uses|used|adds|added|introduced|brought)(?: an?)?)"
    r" (\p{Ll}[\p{Ll}-]{3,30})"
)
_KIND_NOUN = regex.compile(r"\b(?:based|methods?|models?|approach(?:es)?|systems?|ones?)\b")
_LAST_WORD = regex.compile(r"(?r)\b\p{Ll}+(?=[ -]$)")
# Stems of words that any method can be called, and that so tell none apart.
_GENERAL = frozenset(("base", "mode", "meth", "syst", "appr", "orig", "prop", "sing", "best", "larg", "smal", "netw"))
_CONTEXT = 50
_STEM_LENGTH = 4
# With more methods than this, a word such as "sparse" fits too many of them.
_MAX_DESCRIBED = 6


class MethodFinder:
    def __init__(self, paper: PaperContext, results: list[ExtractedResult]) -> None:
        self._paper = paper
        self._text = paper.roles.text
        self.chief = paper.own_methods[:1]
        self._own = [plain_name(named.name) for named in self.chief]
        self._own += [key for named in paper.own_methods if not paper.roles.cited[key := plain_name(named.name)]]
        listed = distinct([*{result.method.name: result.method for result in results}.values(), *paper.own_methods])
        self._known = {plain_name(named.name): named.name for named in listed}
        self._families = {member_of(named.name).family for named in listed}
        self._datasets = set(map(plain_name, {result.dataset.name for result in results if result.dataset}))
        self.compared = _compared(results)
        self._descriptions = self._describe() if 0 < len(self.compared) <= _MAX_DESCRIBED else {}

    def named(self, start: int, end: int) -> list[Named]:
        uses = (use for use in self._paper.roles.names(start, end) if not _MODIFIES.match(self._text, use.end))
        return [self._spelled(use) for use in uses if self._is_method(use)]

    def described(self, start: int, end: int) -> list[Named]:
        """The methods that some words can only mean: "the sparse retriever", if the paper calls only one sparse."""
        stems = _stems(self._text[start:end])
        return [named for named, own in self._descriptions.items() if own & stems]

    def is_own(self, named: Named) -> bool:
        return plain_name(named.name).startswith(tuple(self._own))

    def _is_method(self, use: NameUse) -> bool:
        key, leaning = plain_name(use.name), self._paper.roles.leaning(use.name)
        if key in self._datasets or key == "sota" or self._paper.is_metric(use.name):
            return False
        if member_of(use.name).family in self._families:
            return leaning < STRONG or key in self._known
        # One that is in no table needs two signs, since a field is also written as in "NLP models".
        signs = (leaning < 0, self._paper.roles.cited[key] > 0, not use.name.isupper())
        return leaning <= 0 and sum(signs) > 1 and bool(COINED.search(use.name))

    def _spelled(self, use: NameUse) -> Named:
        size = _SIZE_FOLLOWS.match(self._text, use.end)
        end = size.end() if size else use.end
        name = self._text[use.start : end]
        # A plural "QuillNets" has the same key as the size "QuillNet-S".
        if name.endswith("s") and plain_name(name[:-1]) in self._known:
            name = name[:-1]
        return Named(name=self._known.get(plain_name(name), name), kind="method", start=use.start, end=end)

    def _describe(self) -> dict[Named, set[str]]:
        """For each method, the parts of its name and the words that describe it and that no other method has."""
        roles = self._paper.roles
        stems = {named.name: _stems(" ".join(_NAME_PART.findall(named.name))) for named in self.compared}
        for use in (use for extent in roles.sentences for use in roles.names(*extent) if use.name in stems):
            before = _WORDS_BEFORE.search(self._text[max(0, use.start - _CONTEXT) : use.start])
            if before and not any(map(is_common_word, words := before[1].split())):
                # The last of several is a noun that fits the other methods too.
                stems[use.name] |= _stems(" ".join(words[:-1] or words))
            after = _WORDS_AFTER.match(self._text, use.end)
            if after and not is_common_word(after[1]):
                stems[use.name] |= _stems(after[1])
        kinds = self._kinds_by_title(list(stems))
        return {
            named: stems[named.name].difference(*(other for name, other in stems.items() if name != named.name))
            | kinds[named.name]
            for named in self.compared
        }

    def _kinds_by_title(self, names: list[str]) -> dict[str, set[str]]:
        """What the title of each method's own paper says that it is. Several may be of one kind, but not all."""
        kinds: dict[str, set[str]] = {name: set() for name in names}
        for name, words in self._titles(names):
            kinds[name] |= _stems(words)
        titled = [stems for stems in kinds.values() if stems]
        common = set.intersection(*titled) if titled else set()
        return {name: (stems - common) & self._kinds for name, stems in kinds.items()}

    def _titles(self, names: list[str]) -> Iterator[tuple[str, str]]:
        """What follows a method's name, or the long form of that, in the title of a reference."""
        for reference in self._paper.parsed.references:
            lead, _, rest = (reference.title or "").partition(": ")
            yield from (
                (name, rest) for name in names if plain_name(name) == plain_name(lead) or is_short_form(name, lead)
            )

    @cached_property
    def _kinds(self) -> set[str]:
        """The stems of the words by which the paper tells kinds of method apart: "sparse retrieval", "rule-based"."""
        tasks = self._paper.vocabulary.task_heads.finditer(self._text)
        starts = [match.start() for match in (*tasks, *_KIND_NOUN.finditer(self._text))]
        modifiers = (_LAST_WORD.search(self._text[max(0, start - _CONTEXT) : start]) for start in starts)
        return _stems(" ".join(match[0] for match in modifiers if match))


def _compared(results: list[ExtractedResult]) -> list[Named]:
    """The methods that are measured alike with another, and so can be a side of a comparison."""
    measures: dict[tuple[str, str], dict[str, Named]] = defaultdict(dict)
    for result in results:
        measure = (result.dataset.name if result.dataset else "", result.metric.name if result.metric else "")
        measures[measure].setdefault(result.method.name, result.method)
    return distinct(
        {name: named for group in measures.values() if len(group) > 1 for name, named in group.items()}.values()
    )


def _stems(text: str) -> set[str]:
    return {word[:_STEM_LENGTH].lower() for word in _WORD.findall(text)} - _GENERAL
