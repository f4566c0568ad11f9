"""What one label says of a measurement: its metric, split and subset, and the name that is left over."""

from dataclasses import dataclass, field

import regex

from citeloom_domain.research.ontology import Split
from citeloom_domain.research.vocabulary import Metric, Vocabulary
from citeloom_extractor.results.labels import TableLabel

_SUBSET = regex.compile(r"\b\d+-hop\b", regex.IGNORECASE)
_SHOTS = regex.compile(r"\b(?:\d+(?:[–-]\d+)?|zero|one|few)[ -]shot\b", regex.IGNORECASE)
_AVERAGE = regex.compile(
    r"(?i)(?:\b(?:avg|ave|average|mean|overall|total|all|score|macro)\b\.?\s*)+(?:\((?:all|\d+)\))?"
)
_AVERAGE_OF = regex.compile(r"(?P<name>\S+) (?i:avg|average|mean)")
_HYPHENATED_NAME = regex.compile(r"\S*\p{Lu}{2}\S*-\S+|\S+-\p{Lu}{2}\S*")
# Units, arrows, and the count of examples that some tables print under a dataset's name.
_NOISE = regex.compile(
    r"[(\[] ?(?:%|[mµ]?s(?:/\w+)?|dB|(?:\d\d ?% ?)?CI|[↑↓]|× ?100) ?[)\]]|[%↑↓]"
    r"|(?<= )\(?\d+(?:\.\d+)?[kK]\)?(?= ?$| \()|(?<= )\((?!(?:19|20)\d\d\))[\d,]{3,}\)$|^(?i:data ?set):? "
    r"|\b(?:sets?|scores?(?<=. scores?))\b"
)
_EMPTY_BRACKETS = regex.compile(r"[(\[][\s/,.]*[)\]]")
_EDGES = " /,.:;-–_"
# "MarshQA-(e/h)" and "FenBench (v1.1/2.0)" name one variant for each number in their cells.
_VARIANTS = regex.compile(r"(?P<base>.*?\p{L}\d*)(?:-| ?-?\(| )(?P<variants>[\w.]+(?: ?/ ?[\w.]+)+)\)?")
_COUNT_SIGN = regex.compile(r"#|[Δ∆±]|\((?:[KMGB]|GB|MB)\)|/ ?s(?:ec)?\b")


@dataclass
class Facets:
    label: TableLabel
    name: str = ""
    metrics: list[Metric] = field(default_factory=list)
    splits: list[Split] = field(default_factory=list)
    subset: str | None = None
    setting: str | None = None
    variants: list[str] = field(default_factory=list)
    is_average: bool = False
    # Whether an arrow says that higher is better.
    direction: bool | None = None
    # Whether the table itself says that the name is a dataset's.
    is_dataset: bool = False
    # Whether its column or row holds something other than results, such as a model's size.
    is_excluded: bool = False


def read_facets(label: TableLabel, vocabulary: Vocabulary) -> Facets:
    facets = Facets(label, direction=True if "↑" in label.text else False if "↓" in label.text else None)
    text = _NOISE.sub(" ", label.text)
    facets.subset, text = _take(_SUBSET, text)
    facets.setting, text = _take(_SHOTS, text)
    splits = [found for found in vocabulary.splits(text) if _names_split(text, *found[1:])]
    facets.splits = [split for split, _, _ in splits]
    text = " ".join(_blank(text, [(start, end) for _, start, end in splits]).split())
    uses = [use for use in vocabulary.metrics(text, header=True) if _stands_alone(text, use.start, use.end)]
    facets.metrics = [use.metric for use in uses]
    text = _tidy(_blank(text, [(use.start, use.end) for use in uses]))
    facets.is_excluded = not uses and _describes_something_else(label.text, text, vocabulary)
    if _AVERAGE.fullmatch(text):
        facets.is_average, text = True, ""
    elif match := _AVERAGE_OF.fullmatch(text):
        facets.is_average, text = True, match["name"]
    if match := _VARIANTS.fullmatch(text):
        facets.variants, text = [variant.strip() for variant in match["variants"].split("/")], match["base"]
    facets.name = text
    return facets


def _names_split(text: str, start: int, end: int) -> bool:
    """Not so in "pre-train" or "train on A"."""
    return not (text[:start].lower().endswith(("pre-", "self-")) or text.startswith(" on ", end))


def _stands_alone(text: str, start: int, end: int) -> bool:
    """The R of "SICK-R" and of "R-CNN" is not recall."""
    is_attached = text[start - 1 : start] == "-" or text[end : end + 1] == "-"
    is_part_of_phrase = end - start == 1 and text[start].isascii() and text[start].islower()
    return not (is_attached and end - start <= 2 and text[start:end].isalpha()) and not is_part_of_phrase


def _describes_something_else(written: str, text: str, vocabulary: Vocabulary) -> bool:
    # "steps=100k" and "w/o dropout" are conditions under which a score was measured.
    is_condition = regex.search(r"=|^w/|^with", written)
    return not is_condition and bool(
        _COUNT_SIGN.search(written) or vocabulary.not_results.search(_HYPHENATED_NAME.sub("", text))
    )


def _take(pattern: regex.Pattern[str], text: str) -> tuple[str | None, str]:
    match = pattern.search(text)
    return (match[0], pattern.sub(" ", text)) if match else (None, text)


def _blank(text: str, extents: list[tuple[int, int]]) -> str:
    for start, end in extents:
        text = text[:start] + " " * (end - start) + text[end:]
    return text


def _tidy(text: str) -> str:
    text = " ".join(_EMPTY_BRACKETS.sub(" ", text).split()).strip(_EDGES)
    return text[1:-1].strip(_EDGES) if regex.fullmatch(r"\([^()]*\)", text) else text
