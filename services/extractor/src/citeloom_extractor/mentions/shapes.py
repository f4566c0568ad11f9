"""Names that are known by their spelling: coined words, and words that always have a capital."""

from collections import Counter
from collections.abc import Iterator, Sequence

import regex
from spacy.lang.en.stop_words import STOP_WORDS

from citeloom_extractor.mentions.model import Kind, NameCandidate

COMPOUND = regex.compile(r"(?<![\w/@.-])\p{L}[\p{L}\d]*(?:-[\p{L}\d]+|(?<=\d)\.\d+)*(?:\+\+)?(?![\w/@])")
# Two capitals, or a capital and a digit: FenBench, KVRI, Quillnet-7B.
COINED = regex.compile(r"\p{Lu}[\p{Ll}\d]*\p{Lu}|^\p{Lu}\p{L}*-?\d|\p{Ll}\p{Lu}\p{L}|\+\+$")
MID_SENTENCE_CAPITAL = regex.compile(r"(?<=[\p{Ll},] )\p{Lu}\p{Ll}{2,}(?![\p{L}\d]|[ -][\p{Lu}\d])")
ORGANISATION_WORD = regex.compile(
    r"\b(?:Universi|Institut|Laborator|Labs?\b|College|School|Academy|Cent(?:er|re)\b|Department|Ministry|Agency|Council"
    r"|Foundation|Society|Association|Consortium|Company|Corporation|Inc\b|Ltd\b|GmbH|Hospital|Museum|Bank\b)"
)
ROMAN_NUMERAL = regex.compile(r"[IVX]+")
# Authors in a citation are a reference to a paper, not a mention of a person.
CITATION = regex.compile(
    r"\p{Lu}[\p{L}'’-]+(?: et al\b\.?| (?:and|&) \p{Lu}[\p{L}'’-]+)?,? [(\[]?(?:19|20)\d\d[a-z]?(?=[;,)\]])"
    r"|\p{Lu}[\p{L}'’-]+ et al\b\.?"
)
# Words with a capital that point within a document or a calendar.
NOT_NAMES = frozenset(
    "abstract algorithm appendix chapter eq eqn equation fig figure figures lemma section sections step table tables "  # noqa: SIM905
    "theorem january february march april june july august september october november december monday tuesday "
    "wednesday thursday friday saturday sunday".split()
)
LONGEST_NAME = 60
SHORTEST_COINED = 3
MIN_CAPITAL_USES = 2


def without_citations(sentence: str) -> str:
    """The sentence with its citations blanked, and its offsets unchanged."""
    return CITATION.sub(lambda match: "_" * len(match[0]), sentence)


def lower_case_words(sentences: Sequence[str]) -> set[str]:
    return {word for sentence in sentences for word in regex.findall(r"(?<![\w/.])\p{Ll}+\b", sentence)}


def coined_names(sentence: str) -> Iterator[NameCandidate]:
    if not any(map(str.islower, sentence)):  # In a line of capitals, every word looks coined.
        return
    for match in COMPOUND.finditer(sentence):
        name = _without_common_ends(match[0])
        fits = SHORTEST_COINED <= len(name) <= LONGEST_NAME
        if fits and COINED.search(name) and not ROMAN_NUMERAL.fullmatch(name) and not is_common_word(name):
            yield NameCandidate(name, "name", "rule:coined")


def capitalised_names(sentences: Sequence[str], lower_case: set[str]) -> Iterator[NameCandidate]:
    """Words that keep a capital inside sentences, and that the source never writes without one."""
    counts = Counter(word for sentence in sentences for word in MID_SENTENCE_CAPITAL.findall(sentence))
    for word, count in counts.items():
        if count >= MIN_CAPITAL_USES and word.lower() not in lower_case and not is_common_word(word):
            yield NameCandidate(word, "name", "rule:capitalised")


def kind_by_words(name: str) -> Kind:
    return "organisation" if ORGANISATION_WORD.search(name) else "name"


def is_common_word(word: str) -> bool:
    return word.lower() in NOT_NAMES or word.lower() in STOP_WORDS


def _without_common_ends(compound: str) -> str:
    """FenBench-style and non-FenBench both name FenBench."""
    parts = compound.split("-")
    while parts and parts[-1].isalpha() and parts[-1].islower():
        parts.pop()
    while parts and parts[0].islower():
        parts.pop(0)
    return "-".join(parts)
