"""The institutions in an affiliation, and the series that a venue belongs to."""

from typing import NamedTuple

import regex

from citeloom_domain.parsed import ParsedDocument
from citeloom_extractor.mentions.abbreviations import defined_abbreviations

_PARTS = regex.compile(r"[,;]| (?:&|and) (?=.*\bFellow)")
_UNIVERSITY = regex.compile(r"\b(?:Univ(?:ersi\w+|\.)|Polytechni|Politecnico|Institute? (?:of )?Te[ck])|大学")
_BODY = regex.compile(
    r"\b(?:Institu|Inst\.|Academ|Hospital|Museum|Council|Foundation|Cent(?:er|re|ro)\b|Lab(?:s?\b|orator)|College"
    r"|Research\b|Inc\b|Ltd\b|Co\.|GmbH|Corp)"
)
_DEPARTMENT = regex.compile(r"(?i)(?:the )?(?:depart[ae]?ment|dept\b|faculty|division|school of)")
# A university's campuses are institutions of their own.
_HAS_CAMPUSES = regex.compile(r"University of (?:California|Texas|Illinois|Maryland|Massachusetts|Wisconsin|Colorado)")
_SHORTENED = {"Univ.": "University", "Inst.": "Institute", "Tech.": "Technology", "Natl.": "National", "&": "and"}
_LEGAL_FORM = regex.compile(r"^The |,? (?:Inc|Ltd|LLC|GmbH|Corp|Co)\b\.?")
_SHORT_FORM = regex.compile(r" ?\((?P<short>\p{Lu}[\p{L}-]*\p{Lu})(?: ?['’]?\d+)?\)")
_EDITION = regex.compile(
    r"(?i)^(?:in )?(?:proc(?:eedings|\.) of )?(?:the )?|\b\d+(?:st|nd|rd|th) |['’ -]?\b(?:19|20)\d\d\b| ?\([^()]*\)"
    r"|,? vol(?:ume|\.).*"
)
_LONGEST_NAME = 120


class Place(NamedTuple):
    name: str
    printed: str
    expansion: str | None = None


def institutions(affiliation: str) -> list[Place]:
    """Its universities; or else its last other body; or else its first part that is no department."""
    parts = [part.strip() for part in _PARTS.split(affiliation) if 1 < len(part.strip()) <= _LONGEST_NAME]
    named = [part for part in parts if not (_DEPARTMENT.match(part) or _LEGAL_FORM.fullmatch(f" {part}"))]
    universities = [_with_campus(part, parts) for part in parts if _UNIVERSITY.search(part)]
    chosen = universities or [part for part in named if _BODY.search(part)][-1:] or named[:1]
    return [_place(_spelt_out(_LEGAL_FORM.sub("", part)) or part, part) for part in chosen]


def _with_campus(part: str, parts: list[str]) -> str:
    following = parts[parts.index(part) + 1 :]
    return f"{part}, {following[0]}" if following and _HAS_CAMPUSES.fullmatch(part) else part


def _spelt_out(name: str) -> str:
    return " ".join(_SHORTENED.get(word, word) for word in name.split())


def venue(parsed: ParsedDocument) -> Place | None:
    """Without its year or edition. An acronym's long form may be found in the reference list."""
    printed = parsed.header.venue
    if not printed:
        return None
    place = _place(printed, printed)
    name, expansion = _series(place.name), place.expansion and _series(place.expansion)
    if not any(map(str.isalpha, name)):
        return None
    return Place(name, printed, expansion or _long_form(name, parsed))


def _series(name: str) -> str:
    return _EDITION.sub("", name).strip(" ,.:-")


def _long_form(short: str, parsed: ParsedDocument) -> str | None:
    entries = (parsed.text[each.start : each.end] for each in parsed.references)
    defined = (found for entry in entries if f"({short}" in entry for found in defined_abbreviations(entry))
    return next((found.expansion for found in defined if found.name == short), None)


def _place(name: str, printed: str) -> Place:
    match = _SHORT_FORM.search(name)
    long_form = _SHORT_FORM.sub("", name)
    return Place(match["short"], printed, long_form) if match and long_form else Place(name, printed)
