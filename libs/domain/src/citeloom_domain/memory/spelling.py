"""The parts of a memory entity's name."""

import unicodedata
from functools import lru_cache
from typing import NamedTuple

import regex

from citeloom_domain.text.names import ACCENTS, CACHED_NAMES, POSSESSIVE, WORD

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
# Too many names share two.
FEWEST_INITIALS = 3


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


def without_accents(text: str) -> str:
    return ACCENTS.sub("", unicodedata.normalize("NFKD", text))


def forwards_key(user: str, words: str) -> str:
    """The key of a name's core in the index that finds names from their start."""
    return f"{user} {words} "


@lru_cache(maxsize=CACHED_NAMES)
def spelling_of(name: str) -> Spelling:
    text = POSSESSIVE.sub("", without_accents(name))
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
