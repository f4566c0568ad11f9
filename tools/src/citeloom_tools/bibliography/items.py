"""One item of an export, whatever its format."""

import html
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import regex
from pydantic import ValidationError

from citeloom_domain.research.catalogue import KINDS, CatalogueEntry, Kind
from citeloom_domain.text.identifiers import find_arxiv_id
from citeloom_domain.text.periods import SHORT_MONTHS

# The formatting that Zotero and Mendeley keep in a title.
_MARKUP = regex.compile(r"(?i)</?(?:i|b|em|strong|sub|sup|sc|scp|span)(?: [^<>]*)?>")
_ENTITY = regex.compile(r"&(?:\w+|#\w+);")
_YEAR_FIRST = regex.compile(r"([12]\d{3})(?:[-/](\d\d?)(?!\d)(?:[-/](\d\d?)(?!\d))?)?")
_YEAR = regex.compile(r"(?<!\d)[12]\d{3}(?!\d)")


@dataclass
class BibliographyItem:
    entry: CatalogueEntry
    # As the export writes them.
    attachments: list[str] = field(default_factory=list)
    # The fields that were left out, and why.
    faults: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        return self.entry.citation_key or self.entry.title or "an entry with no title"


@dataclass
class Bibliography:
    items: list[BibliographyItem] = field(default_factory=list)
    # What could not be read at all, each with its place.
    faults: list[str] = field(default_factory=list)


def item_of(fields: dict[str, Any], attachments: Iterable[str] = ()) -> BibliographyItem:
    """A field that is not valid is left out, so that one bad DOI does not cost the rest."""
    fields = {name: value for name, value in _tidy(fields).items() if value}
    if "pages" in fields:
        fields["pages"] = regex.sub(r"\s*[-–—]+\s*", "-", fields["pages"])
    faults: list[str] = []
    while True:
        try:
            return BibliographyItem(
                CatalogueEntry.model_validate(fields), [each for each in attachments if each.strip()], faults
            )
        except ValidationError as error:
            first = error.errors()[0]
            name, cause = str(first["loc"][0]), first["msg"].removeprefix("Value error, ")
            faults.append(f"Its {name} was left out: {cause}, and it is “{str(first['input'])[:80]}”.")
            del fields[name]


def _tidy(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _tidy(each) or None for name, each in value.items()}
    if isinstance(value, list):
        return list(filter(None, map(_tidy, value)))
    if not isinstance(value, str):
        return value
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), _MARKUP.sub("", value))
    return " ".join(unicodedata.normalize("NFC", regex.sub(r"[\p{Cc}\p{Cs}\u200b\ufeff]", " ", text)).split())


def kind_called(name: str, file_format: str) -> Kind:
    """`file_format` is `bibtex` or `ris`."""
    return next((kind for kind, names in KINDS.items() if name in getattr(names, file_format)), "article")


def date_in(text: str, month: str = "", day: str = "") -> str:
    """Only what is unambiguous: 01/02/2021 gives 2021. Text with no year is returned as it is, and fails validation."""
    if parts := _YEAR_FIRST.match(text.strip()):
        year, month, day = parts[1], parts[2] or month, parts[3] or day
    elif found := _YEAR.search(text):
        year, month = found[0], month or regex.sub(r"\d", "", text)
    else:
        return text
    named = [number for number, name in enumerate(SHORT_MONTHS, 1) if regex.search(rf"(?i)\b{name}", month)]
    number = int(month) if month.strip().isdecimal() else next(iter(named), 0)
    # Larger numbers stand for seasons.
    if not 1 <= number <= len(SHORT_MONTHS):
        return year
    return f"{year}-{number:02}" + (f"-{int(day):02}" if day.strip().isdecimal() and int(day) else "")


def arxiv_id_in(*texts: str) -> str | None:
    """No format has a field for it, so programs put it in a note, a link, the DOI or the journal's name."""
    return next(filter(None, map(find_arxiv_id, texts)), None)


def own_notes(*notes: str) -> list[str]:
    """The lines that give the work's arXiv id. Any other is the user's, and may name another paper."""
    return [line for note in notes for line in note.splitlines() if line.strip().lower().startswith("arxiv")]


def labels_in(text: str) -> list[str]:
    """Splits at commas or at semicolons, whichever are more frequent. The other can be part of a label."""
    return regex.split(r"[;\n]" if text.count(";") >= text.count(",") else r"[,\n]", text)


def person_of(name: str) -> dict[str, str | None]:
    """From "Family, Given, Suffix". A name with no comma is taken whole, as an organisation's is."""
    family, given, suffix = [*name.split(",", 2), None, None][:3]
    return {"family": family, "given": given, "suffix": suffix}
