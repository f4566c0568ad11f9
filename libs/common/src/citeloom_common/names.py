"""When two spellings are the same name."""

import unicodedata

import regex

from citeloom_common.ids import digest

NAME_KEYS = "name"
ENTITY_PREFIX = "entity_"
# Signs that tell names apart: C, C++ and C#.
WORD = regex.compile(r"\d+(?:\.\d+)+|[\p{L}\p{M}]+|\d+|[+#]+")
ACCENTS = regex.compile(r"(?<=\p{Latin})\p{Mn}+")
POSSESSIVE = regex.compile(r"['’]s$")
# "FenBench v2.0" is "FenBench 2". A short name keeps its v, since CoV-2 is not CO2.
VERSION_SIGNS = regex.compile(r"(?<=\p{L}{4}|\d )v(?=\d)|(?<=\d)\.0(?= )")
SHORTEST_PLURAL = 5
LONG_PLURAL_ENDINGS = ("sses", "shes", "ches", "xes")
SINGULAR_ENDINGS = ("ss", "us", "is", "ics")


def plain_name(name: str) -> str:
    """A name without case, accents, spacing or punctuation, and with its last word in the singular."""
    text = POSSESSIVE.sub("", ACCENTS.sub("", unicodedata.normalize("NFKD", name)))
    words = WORD.findall(text)
    if not words:
        return ""
    words[-1] = _singular(words[-1], in_phrase=len(words) > 1)
    # Two numbers stay two: "ResNet 1-8" is not "ResNet-18".
    joined = "".join(f"{word} " if word[0].isdigit() else word for word in words)
    return VERSION_SIGNS.sub("", joined.casefold()).strip()


def name_key(name: str) -> str:
    """Hashed, because an indexed value must be short."""
    return digest(plain_name(name))


def entity_id(key: str) -> str:
    """An entity's id holds its name's key, so the id still leads to the name's mentions after a merge."""
    return ENTITY_PREFIX + key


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
