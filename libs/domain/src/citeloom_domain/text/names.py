"""When two spellings are the same name, and the forms under which one person publishes."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations

import regex

from citeloom_domain.ids import digest

ENTITY_PREFIX = "entity_"
# Signs that tell names apart: C, C++ and C#.
WORD = regex.compile(r"\d+(?:\.\d+)+|[\p{L}\p{M}]+|\d+|[+#]+")
ACCENTS = regex.compile(r"(?<=\p{Latin})\p{Mn}+")
POSSESSIVE = regex.compile(r"['’]s$")
# "FenBench v2.0" is "FenBench 2". A short name keeps its v, since CoV-2 is not CO2.
VERSION_SIGNS = regex.compile(r"(?<=\p{L}{4}|\d )v(?=\d)|(?<=\d)\.0(?= )")
_PART = regex.compile(r"\p{Lu}+(?!\p{Ll})|\p{L}\p{Ll}*|\d+")
_METHOD_NOUN = regex.compile(r"(?i)\b(?:network|model|algorithm|machine|encoder|transformer)s?$")
SHORTEST_SHORT_FORM = 3
LONGEST_SHORTENED = 80
# A paper's few thousand names are each compared many times.
CACHED_NAMES = 10_000
SHORTEST_PLURAL = 5
LONG_PLURAL_ENDINGS = ("sses", "shes", "ches", "xes")
SINGULAR_ENDINGS = ("ss", "us", "is", "ics")

# The pairs of a larger team say little of who works with whom, and grow with its square.
MAX_COAUTHORS = 30
_INITIALS = regex.compile(r"(?:\p{Lu}\.?-?){1,3}")
_SUFFIX = regex.compile(r",? (?:Jr\.?|Sr\.?|II|III)$")


@lru_cache(maxsize=CACHED_NAMES)
def plain_name(name: str) -> str:
    """A name without case, accents, spacing or punctuation, and with its last word in the singular."""
    text = POSSESSIVE.sub("", ACCENTS.sub("", unicodedata.normalize("NFKD", name)))
    words = WORD.findall(text)
    if not words:
        return ""
    words[-1] = _singular(words[-1], in_phrase=len(words) > 1)
    if len(words) > 1 and words[-1] == "S":  # The small QuillNet-S is not the plural QuillNets.
        words[-1] = " s"
    # Two numbers stay two: "ResNet 1-8" is not "ResNet-18".
    joined = "".join(f"{word} " if word[0].isdigit() else word for word in words)
    return VERSION_SIGNS.sub("", joined.casefold()).strip()


def name_key(name: str) -> str:
    """Hashed, because an indexed value must be short."""
    return digest(plain_name(name))


def entity_id(key: str) -> str:
    """An entity's id holds its name's key, so the id still leads to the name's mentions after a merge."""
    return ENTITY_PREFIX + key


def other_sense(key: str, mark: str) -> str:
    """The key of one of several entities with one name."""
    return f"{key}-{mark}"


def key_of_name_in(entity: str) -> str:
    """The name's key within an entity's id or key."""
    return entity.removeprefix(ENTITY_PREFIX).partition("-")[0]


def _singular(word: str, *, in_phrase: bool) -> str:
    if not word.endswith("s"):
        return word
    if word[:-1].isupper() and len(word) > 2:  # CNNs
        return word[:-1]
    # A capitalised word that stands alone is a proper name: Adams is not Adam.
    is_common = in_phrase or word.islower()
    if not is_common or len(word) < SHORTEST_PLURAL or word.endswith(SINGULAR_ENDINGS):
        return word
    if word.endswith(LONG_PLURAL_ENDINGS):
        return word[:-2]
    return f"{word[:-3]}y" if word.endswith("ies") else word[:-1]


def is_short_form(short: str, long: str) -> bool:
    """Whether one name is another cut short, as QN-QA and QuillNet are of QuillNet-QA. A size is not a short form."""
    short_parts, long_parts = (_PART.findall(name) for name in (short, long))
    letters = plain_name(short)
    if not SHORTEST_SHORT_FORM <= len(letters) < len(plain_name(long)) <= LONGEST_SHORTENED:
        return False
    if _numbers(short) != _numbers(long):
        return False
    return _starts_parts("".join(short_parts).casefold(), [part.casefold() for part in long_parts])


def names_a_method(long_form: str) -> bool:
    return _METHOD_NOUN.search(long_form) is not None


def _numbers(name: str) -> list[str]:
    return regex.findall(r"[\d+]+", plain_name(name))


def _starts_parts(letters: str, parts: list[str]) -> bool:
    """Whether the letters are a name's parts, each whole or as its initial. The last part may be left out."""
    if not letters or not parts:
        return not letters and len(parts) <= 1
    starts = {start for start in (parts[0], parts[0][0]) if letters.startswith(start)}
    return any(_starts_parts(letters.removeprefix(start), parts[1:]) for start in starts)


def person_forms(name: str) -> tuple[str, str | None]:
    """The initial and family name, and the name without middle initials. "M. Oskeby" has only the first."""
    *given, family = _SUFFIX.sub("", name).split() or [name]
    if not given:
        return name, None
    spelt = [word for word in given if not _INITIALS.fullmatch(word)]
    if not spelt:
        return f"{given[0][0]}. {family}", None
    return f"{given[0][0]}. {family}", " ".join([*spelt, family])


def coauthor_pairs(author_ids: Sequence[str | None]) -> Iterator[tuple[str, str]]:
    return combinations(sorted(set(filter(None, author_ids[:MAX_COAUTHORS]))), 2)
