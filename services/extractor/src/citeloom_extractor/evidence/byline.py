"""A paper's authors, their institutions and its venue, as mentions."""

import json
from bisect import bisect_right
from typing import NamedTuple

import regex

from citeloom_common.graph.store import Row
from citeloom_domain.parsed import Author, Extent, ParsedDocument
from citeloom_domain.research.ontology import EntityType
from citeloom_domain.text.names import name_key, person_forms
from citeloom_extractor.evidence.mentions import Mentions
from citeloom_extractor.mentions.abbreviations import defined_abbreviations
from citeloom_extractor.mentions.model import Mention, NameCandidate, Occurrence

ORIGIN = "rule:header"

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


def author_mentions(parsed: ParsedDocument) -> dict[str, Mention]:
    """By name key, so that an author and a person of that name in a note are one entity."""
    starts = [passage.start for passage in parsed.passages]
    mentions = {}
    for author in parsed.header.authors:
        # A name that the user gave is not printed there.
        if name_key(parsed.text[author.start : author.end]) == name_key(author.name):
            place = Occurrence(bisect_right(starts, author.start) - 1, author.start, author.end)
            mentions[name_key(author.name)] = Mention(NameCandidate(author.name, "person", ORIGIN), [place])
    return mentions


def byline_properties(parsed: ParsedDocument, mentions: Mentions, fallback: Extent) -> Row:
    """The header's author, institution and venue properties. `fallback` is the span for a name not in the text."""

    def place_id(place: PrintedName, entity_type: EntityType) -> str:
        start = parsed.text.find(place.printed)
        extent = (start, start + len(place.printed)) if start >= 0 else fallback
        row = mentions.typed(place.name, entity_type, extent, ORIGIN)
        row["expansion"] = row["expansion"] or place.expansion
        return str(row["id"])

    authors = parsed.header.authors
    affiliated = [
        [place_id(place, "Institution") for text in author.affiliations for place in institutions(text)]
        for author in authors
    ]
    published_in = venue(parsed)
    return {
        "author_mention_ids": [_author_id(author, mentions) for author in authors],
        "institution_mentions_json": json.dumps(affiliated),
        "venue_mention_id": place_id(published_in, "Venue") if published_in else None,
    }


def _author_id(author: Author, mentions: Mentions) -> str:
    """Keyed by initial and family name, with the full name as its expansion, so it merges as an abbreviation does."""
    row = mentions.typed(author.name, "Author", (author.start, author.end), ORIGIN)
    short, full = person_forms(author.name)
    row |= {"name_key": name_key(short), "expansion": full}
    return str(row["id"])


class PrintedName(NamedTuple):
    name: str
    printed: str
    expansion: str | None = None


def institutions(affiliation: str) -> list[PrintedName]:
    """The affiliation's universities, or else its last other organisation, or else its first non-department."""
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


def venue(parsed: ParsedDocument) -> PrintedName | None:
    """Without its year or edition. An acronym's long form may be found in the reference list."""
    printed = parsed.header.venue
    if not printed:
        return None
    place = _place(printed, printed)
    name, expansion = _series(place.name), place.expansion and _series(place.expansion)
    if not any(map(str.isalpha, name)):
        return None
    return PrintedName(name, printed, expansion or _long_form(name, parsed))


def _series(name: str) -> str:
    return _EDITION.sub("", name).strip(" ,.:-")


def _long_form(short: str, parsed: ParsedDocument) -> str | None:
    entries = (parsed.text[each.start : each.end] for each in parsed.references)
    defined = (found for entry in entries if f"({short}" in entry for found in defined_abbreviations(entry))
    return next((found.expansion for found in defined if found.name == short), None)


def _place(name: str, printed: str) -> PrintedName:
    match = _SHORT_FORM.search(name)
    long_form = _SHORT_FORM.sub("", name)
    return PrintedName(match["short"], printed, long_form) if match and long_form else PrintedName(name, printed)
