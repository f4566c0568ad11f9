"""The names at the start of a reference, in the orders and abbreviations that citation styles use."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

import regex

Order = Literal["given first", "family first", "first inverted"]

PARTICLE = r"(?:v[ao]n|de[lnrs]?|della|d[aiou]|d[ao]s|l[ae]|te[nr]|zur?|bin|ibn|al|el|af|y|St\.)"
_WORD = r"(?:\p{Ll}{1,2}['’-])?\p{Lu}[\p{L}\p{M}'’-]*[\p{L}\p{M}]"
_INITIAL = r"(?:\p{Lu}\.?[ ]?-[ ]?\p{L}\.|\p{Lu}\p{M}?\.)"
_INITIALS = rf"{_INITIAL}(?: ?(?:{_INITIAL}|\p{{Ll}}\.|{PARTICLE}(?=[,.]))){{0,4}}"
_BARE_INITIALS = r"\p{Lu}(?:[- .]?\p{Lu}){0,3}(?![\p{L}'’-])"
_SUFFIX = r"(?:,? (?:Jr|Sr|II|III|2nd|3rd)\b)?"
_GIVEN = rf"(?:{_INITIAL} ?|\p{{Lu}}{{1,2}}\. |(?:{_WORD}|\p{{Lu}}|{PARTICLE}|\({_WORD}\)|\p{{Ll}}\.) )"
_NAME_END = r"(?=[.,;:]|$| ?[(“\"]| (?:and|&|et\.? al)\b| &| (?:19|20)\d\d)"
_GIVEN_FIRST = regex.compile(rf"(?P<given>(?=\p{{Lu}}){_GIVEN}{{1,5}})(?P<family>{_WORD}){_SUFFIX}{_NAME_END}")
_INITIALS_OR_LISTED = regex.compile(
    rf"(?=\p{{Lu}}[.\s-]|[^,.]{{1,40}},? and \p{{Lu}}\S* \p{{Lu}}){_GIVEN_FIRST.pattern}"
)
_FAMILY_FIRST = regex.compile(
    rf"(?P<family>(?:(?:{PARTICLE}|{_WORD}) ){{0,3}}?{_WORD}){_SUFFIX}\.?(?:, ?| )"
    rf"(?P<given>{_INITIALS}(?!\p{{Lu}}[,.])|{_BARE_INITIALS}(?:{_NAME_END}|(?<=, \p{{Lu}}+))){_SUFFIX}"
)
_INVERTED = regex.compile(
    rf"(?P<family>(?:(?i:{PARTICLE}) ){{0,2}}{_WORD}), "
    rf"(?P<given>{_INITIALS}|{_WORD}(?: {_WORD})?(?: {_INITIALS}|{_NAME_END}))"
)
_SINGLE_NAME = regex.compile(rf"(?P<given>)(?P<family>{_WORD})(?=, )")
_UNSPACED_NAME = regex.compile(r"(?P<given>)(?P<family>[\p{Han}\p{Hangul}]{2,4})(?=[,.、;])")
_SEPARATOR = regex.compile(r"\.?(?:[,;]? ?(?P<last>and |& ?|und |et (?!al))|[,;、] ?(?:(?:\. ?){3}|… ?)?(?:& )?)")
_OTHERS = regex.compile(r"[.,;]{0,2} ?(?:et\.? ?al\b|and (?:\d+ )?others|等)")
_EDITORS = regex.compile(r"[.,]{0,2} ?\(?(?:[Ee]ds?\b\.?|[Ee]ditors?\b)\)?")
# An organisation, or a person with one name.
_BODY = regex.compile(r"\p{Lu}[\p{L}\d&@'’-]*(?: (?:[\p{Lu}&][\p{L}\d'’-]*|of|for|and|on|the)){0,7}(?=\. |,? \(?\d{4})")
_LETTERS = regex.compile(r"\p{Lu}{1,4}")
_PATTERNS = {
    "given first": (_GIVEN_FIRST, _GIVEN_FIRST),
    "family first": (_FAMILY_FIRST, _FAMILY_FIRST),
    "first inverted": (_INVERTED, _GIVEN_FIRST),
}
_ORDERS: tuple[Order, ...] = ("given first", "family first", "first inverted")
_ENTRIES_SAMPLED = 12
_NAMES_SAMPLED = 3


class Authors(NamedTuple):
    # Each as "Given Family".
    names: list[str]
    end: int


def usual_order(entries: Iterable[str]) -> Order:
    """One entry may read either way ("Fen T. Herons."), but a list keeps to one order."""
    votes: Counter[Order] = Counter()
    for _, entry in zip(range(_ENTRIES_SAMPLED), entries, strict=False):
        for order in _ORDERS:
            votes[order] += len(_read(entry, order).names)
    return max(_ORDERS, key=votes.__getitem__)


def read_authors(entry: str, usual: Order = "given first") -> Authors:
    best = read_people(entry, usual)
    if not best.names and (body := _BODY.match(entry)):
        best = Authors([body[0]], body.end())
    end = best.end
    for trailer in (_OTHERS, _EDITORS):
        if best.names and (found := trailer.match(entry, end)):
            end = found.end()
    return Authors(best.names, end)


def read_people(entry: str, usual: Order = "given first") -> Authors:
    """The parse that gives the most names. A tie goes to the list's usual order."""
    parses = (_read(entry, order) for order in sorted(_ORDERS, key=lambda order: order != usual))
    return max(parses, key=lambda parse: len(parse.names))


def _read(entry: str, order: Order) -> Authors:
    pattern, later = _PATTERNS[order]
    if _UNSPACED_NAME.match(entry):
        pattern = later = _UNSPACED_NAME
    names: list[str] = []
    position = end = 0
    is_last = False
    while found := pattern.match(entry, position) or _single_name(entry, position, order):
        names.append(_spell(found["given"].strip(), found["family"], order))
        end = found.end()
        separator = _SEPARATOR.match(entry, end)
        if is_last or not separator or _OTHERS.match(entry, end):
            break
        position, is_last = separator.end(), bool(separator["last"])
        pattern = _next_pattern(later, names, separator[0])
    return Authors(names, end)


def _single_name(entry: str, position: int, order: Order) -> regex.Match[str] | None:
    """Someone who has only one name, in the middle of a list."""
    found = _SINGLE_NAME.match(entry, position) if position and order == "family first" else None
    return found if found and _FAMILY_FIRST.match(entry, found.end() + len(", ")) else None


def _next_pattern(later: regex.Pattern[str], names: list[str], separator: str) -> regex.Pattern[str]:
    if later is not _GIVEN_FIRST:
        return later
    if separator.startswith(";") and len(names[-1].split()[0]) > 2:
        return _INVERTED
    # After "A. Fen, B. Reed," a capitalised phrase with no initials is the title or the journal.
    only_initials = all(name[1] in ".-" for name in names[:_NAMES_SAMPLED])
    return _INITIALS_OR_LISTED if only_initials and separator.strip() == "," else later


def _spell(given: str, family: str, order: Order) -> str:
    if order == "family first" and _LETTERS.fullmatch(letters := given.replace(" ", "")):
        given = " ".join(f"{letter}." for letter in letters)
    return f"{given} {family.title() if family.isupper() and len(family) > 1 and given else family}".strip()
