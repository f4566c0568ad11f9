"""A thing's name taken apart, and the keys under which the graph's indexes find names like it."""

import unicodedata
from functools import lru_cache
from typing import NamedTuple

import regex

from citeloom_common.names import ACCENTS, CACHED_NAMES, POSSESSIVE, WORD

ARTICLES = frozenset({"the", "a", "an"})
TITLES = frozenset({"dr", "mr", "mrs", "ms", "miss", "mx", "prof", "professor", "sir", "dame", "rev"})
LEGAL_FORMS = frozenset({"ltd", "limited", "inc", "llc", "llp", "plc", "gmbh", "corp", "corporation", "co", "pty"})
LONG_FORMS = {"professor": "prof", "limited": "ltd", "corporation": "corp"}
# Initials leave these out.
SMALL_WORDS = frozenset({"of", "the", "and", "for", "in", "at", "on", "de"})
NUMBER = regex.compile(
    r"\d.*|[+#]+|[ivx]+|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
    r"|first|second|third|(?:four|fif|six|seven|eigh|nin|ten)th|jr|sr|junior|senior"
)
# A name that is one name throughout, unlike "Tavi's mother" and "Tavi and Orla".
_CAPITALISED = r"(?:\p{Lu}[\p{L}\p{M}.-]*|\p{Lu}['’]\p{Lu}\p{L}+|\d+)"
UNBROKEN = regex.compile(rf"(?:the )?{_CAPITALISED}(?: (?:(?:van|von|der|de|da|di|la|le) )*{_CAPITALISED})*")
# In a shorter name, one letter makes another name: Marta and Maria.
SHORTEST_MISSPELT = 8
# A longer one is a phrase or a title, and is not shortened.
MOST_WORDS = 6
# Too many names share two.
FEWEST_INITIALS = 3
AFTER_ALL_LETTERS = "\U0010ffff"


class Spelling(NamedTuple):
    # Without an article, a title or a legal form.
    words: tuple[str, ...]
    title: str
    legal_form: str
    numbers: tuple[str, ...]
    is_common_noun: bool
    is_capitals: bool
    is_unbroken: bool

    @property
    def core(self) -> str:
        return " ".join(self.words)

    @property
    def initials(self) -> str:
        letters = [word[0] for word in self.words if word not in SMALL_WORDS]
        return "".join(letters) if len(letters) >= FEWEST_INITIALS and not self.is_common_noun else ""


@lru_cache(maxsize=CACHED_NAMES)
def spelling_of(name: str) -> Spelling:
    text = POSSESSIVE.sub("", ACCENTS.sub("", unicodedata.normalize("NFKD", name)))
    words = WORD.findall(text.casefold())
    # The A of "A Coruña" or "A. Orrin" is no article.
    if len(words) > 1 and words[0] in ARTICLES and (words[0] == "the" or text[0].islower()):
        del words[0]
    title = words.pop(0) if len(words) > 1 and words[0] in TITLES else ""
    legal_form = words.pop() if len(words) > 1 and words[-1] in LEGAL_FORMS else ""
    return Spelling(
        tuple(words),
        LONG_FORMS.get(title, title),
        LONG_FORMS.get(legal_form, legal_form),
        numbers=tuple(word for word in words if NUMBER.fullmatch(word)),
        is_common_noun=text.islower(),
        is_capitals=text.removeprefix("the ").isupper(),
        is_unbroken=UNBROKEN.fullmatch(text) is not None,
    )


def index_keys(user: str, name: str) -> dict[str, str | None]:
    """Each starts with the user's key, so no range of an index holds two users' names."""
    spelling = spelling_of(name)
    return {
        "forwards": f"{user} {spelling.core} ",
        "backwards": f"{user} {spelling.core[::-1]} ",
        "initials": f"{user} {spelling.initials} " if spelling.initials else None,
    }


class Span(NamedTuple):
    """A range of one index, and the lengths of the keys that are wanted from it."""

    low: str
    high: str
    shortest: int = 0
    longest: int = 10_000


def index_spans(user: str, name: str, *, with_misspellings: bool) -> dict[str, list[Span]]:
    """By index, where the names are that this one may be a form of, or that may be a form of it."""
    spelling = spelling_of(name)
    core, words = spelling.core, spelling.words

    def exactly(text: str) -> Span:
        return Span(f"{user} {text} ", f"{user} {text} ")

    def starting(text: str, *lengths: int) -> Span:
        return Span(f"{user} {text}", f"{user} {text}{AFTER_ALL_LETTERS}", *lengths)

    spans: dict[str, list[Span]] = {"forwards": [exactly(core)], "backwards": [], "initials": []}
    if len(words) > MOST_WORDS:
        return spans
    if not spelling.is_common_noun:
        starts = [" ".join(words[:count]) for count in range(1, len(words))] if spelling.is_unbroken else []
        ends = words[1:][-1:] if spelling.is_unbroken else ()
        spans["forwards"] = [starting(f"{core} "), *map(exactly, filter(None, (*starts, *ends, spelling.initials)))]
        if len(words) == 1:
            spans["backwards"].append(starting(f"{core[::-1]} "))
        if spelling.is_capitals:
            spans["initials"].append(exactly("".join(words)))
    if with_misspellings and len(core) >= SHORTEST_MISSPELT and not spelling.numbers:
        # One slip leaves one half of a name as it was.
        half, length = (len(core) - 1) // 2, len(exactly(core).low)
        spans["forwards"].append(starting(core[:half], length - 1, length + 1))
        spans["backwards"].append(starting(core[::-1][:half], length - 1, length + 1))
    return spans
