"""Whether a paper treats a name as a dataset or as a method, judged by the words around its uses."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import regex

from citeloom_domain.parsed import ParsedDocument
from citeloom_domain.text.names import plain_name
from citeloom_domain.text.sentences import split_sentences
from citeloom_extractor.mentions.abbreviations import defined_abbreviations
from citeloom_extractor.mentions.shapes import COINED, is_common_word

_TOKEN = r"[\p{L}\d]*\p{Lu}[\p{L}\d]*+(?:[-/+](?:[\p{Lu}\d][\p{L}\d]*+|v\d+)|(?<=\d)\.\d+)*+\+*|\p{Ll}{3,}\d+\p{L}*"
_VERSION = r" (?:v?\d\.\d|v\d|(?:19|20)\d\d(?![a-z]?[;)\]]))(?![\d%]|\.\d)| [2-9](?=[,:] )"
_NAME = regex.compile(rf"(?<![\w/.-])(?:{_TOKEN})(?:{_VERSION}| (?=\p{{Lu}})(?:{_TOKEN})){{0,4}}")
_WORD = regex.compile(r"(?<![\w/.@-])\p{L}\p{Ll}+\b")
_FIRST_WORD = regex.compile(r"\p{L}[\p{L}\d]*?(?=v?\d[\d.]*\b|[^\p{L}\d]|$)")

_CITED = r"(?: ?(?:\[[\d, –-]+\]|\([^()]{0,80}\)))?"
_MODIFIERS = r"(?: (?!(?:on|in|of|for|and|or|the|an?|to|with|from|is|are|by|as|our|this)\b)[\p{Ll}-]+){0,2}?"
_DATASET_NOUN = r"data ?sets?|benchmarks?|corpus|corpora|treebank|leaderboard|challenge|collection|database|cohort"
_PART_NOUN = r"(?:test|dev|development|validation|val|training|train|minival)[ -](?:sets?|splits?|results)"
_BEFORE_DATASET_NOUN = regex.compile(rf"{_CITED}{_MODIFIERS} (?i:{_DATASET_NOUN}|{_PART_NOUN})\b")
_BEFORE_TASK = regex.compile(rf"{_CITED}{_MODIFIERS} tasks?\b")
_ENDS_IN_DATASET_NOUN = regex.compile(rf"(?i)\b(?:{_DATASET_NOUN})$")
_AFTER_RESULT_ON = regex.compile(
    r"(?ri)\b(?:table|results?|evaluat\w+|test\w*|perform\w*|accura\w+|scores?|errors?|experiments?|train\w*|tun\w+"
    r"|achiev\w+|outperform\w*|improv\w+|art|F1|EM|\d\.\d)\b.{0,60}(?<!based|builds?|built) on (?:both )?(?:the )?$"
)
# Hardware, averages and languages also follow "trained on" and "results on".
_NEVER_A_DATASET = regex.compile(
    r"[CGT]PUs?\b.*|NVIDIA.*|Avg|Average|\p{Lu}\p{Ll}+(?:ish|ese)|German|French|Arabic|Russian|Dutch"
)
_AFTER_DATASET_NOUN = regex.compile(
    rf"(?r)\b(?:{_DATASET_NOUN}|{_PART_NOUN})(?: of|:|,? (?:namely|including|such as|like|called)) (?:the )?$"
)
_LIST_JOINT = regex.compile(rf"{_CITED}(?:, |,? (?:and|or) )(?:the )?")
_BEFORE_METHOD_WORD = regex.compile(
    rf"-based|-style|['’]s\b|{_CITED} (?:models?|method|architecture|encoder|baseline|system|network|algorithm"
    r"|outperforms?|achieves?|obtains?|improves?|performs?|uses|reaches|learns|surpasses|is trained|extends)\b"
)
_AFTER_METHOD_WORD = regex.compile(
    r"(?r)\b(?:than|outperforms?|outperforming|surpass(?:es)?|compared? (?:to|with)|propose|our) $"
)
CITATION_FOLLOWS = regex.compile(r"\)? ?(?:\[\d|[(\[]\p{Lu}[^()]{0,60}\d{4}|[;,] \p{Lu}\p{Ll}+ et al)")

_PROSE = ("title", "heading", "paragraph", "caption", "footnote")
_CONTEXT = 90
STRONG, WEAK = 2, 1
# A word is a name only if it has a capital this many times as often as not.
_CAPITAL_RATIO = 4


class NameUse(NamedTuple):
    name: str
    start: int
    end: int
    # How strongly the words around it say that it is a dataset, and that it is a method.
    as_dataset: int
    as_method: int


class Roles:
    def __init__(self, parsed: ParsedDocument) -> None:
        self.text = _without_footnote_marks(parsed)
        self.sentences = [
            sentence
            for block in parsed.blocks
            if block.kind in _PROSE
            for sentence in split_sentences(self.text, block.start, block.end)
        ]
        self.uses: Counter[str] = Counter()
        self.cited: Counter[str] = Counter()
        self._words = Counter(word for start, end in self.sentences for word in _WORD.findall(self.text, start, end))
        self._short_forms: dict[str, str] = {}
        self._as_dataset: Counter[str] = Counter()
        self._as_method: Counter[str] = Counter()
        self._tasks: set[str] = set()
        self._names: dict[tuple[int, int], list[NameUse]] = {}
        for start, end in self.sentences:
            self._learn(start, end)

    def _learn(self, start: int, end: int) -> None:
        for use in self.names(start, end):
            self.uses[plain_name(use.name)] += 1
            self.cited[plain_name(use.name)] += bool(CITATION_FOLLOWS.match(self.text, use.end))
            for key in self._keys(use.name):
                self._as_dataset[key] += use.as_dataset
                self._as_method[key] += use.as_method
            if _BEFORE_TASK.match(self.text, use.end, end):
                self._tasks.add(plain_name(use.name))
        for defined in defined_abbreviations(self.text[start:end]) if self.text.find("(", start, end) >= 0 else ():
            self._short_forms.setdefault(plain_name(defined.expansion or ""), defined.name)
            if _ENDS_IN_DATASET_NOUN.search(defined.expansion or ""):
                self._as_dataset[plain_name(defined.name)] += STRONG

    def _keys(self, name: str) -> list[str]:
        """A name's own key, and then its family's, unless that is an ordinary word."""
        first = _FIRST_WORD.match(name)
        has_family = first is not None and (len(first[0]) == 1 or not self.is_ordinary(first[0]))
        return list(dict.fromkeys([plain_name(name), *([family(name)] if has_family else [])]))

    def names(self, start: int, end: int) -> list[NameUse]:
        if (start, end) not in self._names:
            self._names[start, end] = list(self._find_names(start, end))
        return self._names[start, end]

    def _find_names(self, start: int, end: int) -> Iterator[NameUse]:
        """The names of one list share its cue: "on A, B and C"."""
        previous = None
        for first, last in filter(None, map(self._trimmed, _NAME.finditer(self.text, start, end))):
            name, before = self.text[first:last], self.text[max(start, first - _CONTEXT) : first]
            after = self.text[last : min(end, last + 2 * _CONTEXT)]
            as_dataset = _dataset_cue(name, f" {before}", after)
            if previous and _LIST_JOINT.fullmatch(self.text, previous.end, first):
                as_dataset = max(as_dataset, min(previous.as_dataset, WEAK))
            as_method = bool(_BEFORE_METHOD_WORD.match(after) or _AFTER_METHOD_WORD.search(before))
            previous = NameUse(name, first, last, 0 if as_method else as_dataset, STRONG * as_method)
            yield previous

    def _trimmed(self, match: regex.Match[str]) -> tuple[int, int] | None:
        """Without the ordinary words at its ends, which have a capital only as part of a heading or a sentence."""
        if self.text.startswith(" et al", match.end()):
            return None
        words = list(regex.finditer(r"\S+", self.text, pos=match.start(), endpos=match.end()))
        # "Natural Questions" is a name though each of its words is ordinary.
        is_phrase = len(words) > 1 and not any(COINED.search(word[0]) for word in words)
        is_spare = is_common_word if is_phrase else self.is_ordinary
        while words and (is_spare(words[0][0]) or (words[0][0][0].isdigit() and not COINED.search(words[0][0]))):
            words.pop(0)
        while words and is_spare(words[-1][0]):
            words.pop()
        is_title_case = any(is_common_word(word[0]) for word in words)
        if not words or is_title_case or (len(words) == 1 and self.is_ordinary(words[0][0])):
            return None
        return words[0].start(), words[-1].end()

    def is_ordinary(self, word: str) -> bool:
        if len(word) < 2:
            return True
        is_lower_case_too = _CAPITAL_RATIO * self._words[word.lower()] > self._words[word.capitalize()]
        return word[1:].islower() and (is_common_word(word) or is_lower_case_too)

    def is_name(self, text: str) -> bool:
        """Whether some word of a label is coined, or is one that the paper uses as a name."""
        return any(
            COINED.search(word) or (self.uses[plain_name(word)] and not self.is_ordinary(word))
            for word in regex.findall(_TOKEN, text)
        )

    def short_form(self, name: str) -> str | None:
        return self._short_forms.get(plain_name(name))

    def leaning(self, name: str) -> int:
        """Positive if the paper uses the name as a dataset, and negative if as a method."""
        keys = (key for key in self._keys(name) if self._as_dataset[key] or self._as_method[key])
        return next((self._as_dataset[key] - self._as_method[key] for key in keys), 0)

    def can_be_measured_on(self, name: str) -> bool:
        """Tables also name a dataset by its task."""
        return self.leaning(name) > 0 or (plain_name(name) in self._tasks and self.leaning(name) == 0)

    def note_dataset(self, name: str) -> None:
        key = plain_name(name)
        self._as_dataset[key] = max(self._as_dataset[key], self._as_method[key] + STRONG)

    def note_method(self, name: str) -> None:
        key = plain_name(name)
        self._as_method[key] = max(self._as_method[key], self._as_dataset[key] + STRONG)


def family(name: str) -> str:
    """The key of a name's first word, without a version or size: the same for FenBench-v2 and FenBench 1.1."""
    first = _FIRST_WORD.match(name)
    return plain_name(first[0] if first and len(first[0]) > 1 else name.partition(" ")[0])


def _without_footnote_marks(parsed: ParsedDocument) -> str:
    """The text with its offsets unchanged."""
    pieces, position = [], 0
    for start, end in parsed.raised:
        if start >= position and parsed.text[start:end].isdigit():
            pieces += [parsed.text[position:start], " " * (end - start)]
            position = end
    return "".join(pieces) + parsed.text[position:]


def _dataset_cue(name: str, before: str, after: str) -> int:
    if _NEVER_A_DATASET.fullmatch(name):
        return 0
    if _BEFORE_DATASET_NOUN.match(after) or _ENDS_IN_DATASET_NOUN.search(name) or _AFTER_DATASET_NOUN.search(before):
        return STRONG
    return WEAK if _AFTER_RESULT_ON.search(before) else 0
