"""Entries as BibTeX, RIS and CSL-JSON."""

import html
import json
from collections.abc import Iterable
from typing import Any
from urllib.parse import quote

import bibtexparser
import regex
import rispy
from bibtexparser import model

from citeloom_domain.research.catalogue import KINDS, CatalogueEntry, Person
from citeloom_domain.text.periods import SHORT_MONTHS
from citeloom_query_api.library.exports.markup import as_latex

VENUE_FIELDS = {"article-journal": "journal", "paper-conference": "booktitle", "chapter": "booktitle"}
PUBLISHER_FIELDS = {"thesis": "school", "report": "institution"}
# Styles lower a title's letters, except within braces.
_KEEPS_ITS_CASE = regex.compile(r"\p{Lu}")
_PAGE_RANGE = regex.compile(r"\s*[-–—]+\s*")
_URL_SIGNS = "!#$%&'()*+,/:;<=>?@[]~"


def as_bibtex(entries: Iterable[CatalogueEntry]) -> str:
    layout = bibtexparser.BibtexFormat()
    layout.indent, layout.block_separator, layout.trailing_comma = "  ", "\n", True
    blocks: list[model.Block] = [
        model.Entry(KINDS[entry.kind or "article"].bibtex[0], str(entry.citation_key), _bibtex_fields(entry))
        for entry in entries
    ]
    return str(bibtexparser.write_string(bibtexparser.Library(blocks), unparse_stack=[], bibtex_format=layout))


def _bibtex_fields(entry: CatalogueEntry) -> list[model.Field]:
    prose = {
        VENUE_FIELDS.get(entry.kind or "", "howpublished"): entry.venue,
        "volume": entry.volume,
        "number": entry.issue,
        PUBLISHER_FIELDS.get(entry.kind or "", "publisher"): entry.publisher,
    }
    values = {
        "title": " ".join(map(_title_word, (entry.title or "").split())),
        "author": " and ".join(map(_bibtex_name, entry.authors)),
        "editor": " and ".join(map(_bibtex_name, entry.editors)),
        "year": str(entry.year or ""),
        "pages": "--".join(map(as_latex, _PAGE_RANGE.split(entry.pages or ""))),
        **{name: as_latex(text or "") for name, text in prose.items()},
        "keywords": ", ".join(map(_in_one_piece, entry.tags)),
        "groups": ", ".join(map(_in_one_piece, entry.collections)),
        # These are read as they stand, so only what would end the field is escaped.
        **{name: quote(text or "", _URL_SIGNS) for name, text in (("doi", entry.doi), ("url", entry.url))},
        "eprint": quote(entry.arxiv_id or ""),
        "archiveprefix": "arXiv" if entry.arxiv_id else "",
    }
    fields = [model.Field(name, f"{{{value}}}") for name, value in values.items() if value]
    return fields + [model.Field("month", SHORT_MONTHS[month - 1]) for month in _date_parts(entry)[1:2]]


def _title_word(word: str) -> str:
    return f"{{{as_latex(word)}}}" if _KEEPS_ITS_CASE.search(word, 1) else as_latex(word)


def _bibtex_name(person: Person) -> str:
    parts = [part for part in (person.family, person.suffix, person.given) if part]
    if person.given is None:
        return f"{{{as_latex(' '.join(parts))}}}"
    return ", ".join(map(_in_one_piece, parts))


def _in_one_piece(name: str) -> str:
    """Braces keep it from being taken apart."""
    return f"{{{as_latex(name)}}}" if regex.search(r"(?i)[,;]|\band\b", name) else as_latex(name)


def _date_parts(entry: CatalogueEntry) -> list[int]:
    return [int(part) for part in entry.date.split("-")] if entry.date else []


class _RisWriter(rispy.RisWriter):  # type: ignore[misc]
    def set_header(self, count: int) -> str:
        """The library numbers its records, which is no part of the format."""
        return ""


def as_ris(entries: Iterable[CatalogueEntry]) -> str:
    return str(rispy.dumps(list(map(_ris_record, entries)), implementation=_RisWriter))


def _ris_record(entry: CatalogueEntry) -> dict[str, Any]:
    first_page, _, last_page = _PAGE_RANGE.sub("-", entry.pages or "").partition("-")
    record = {
        "type_of_reference": KINDS[entry.kind or "article"].ris[0],
        "id": entry.citation_key,
        "title": entry.title,
        "authors": list(map(_ris_name, entry.authors)),
        "secondary_authors": list(map(_ris_name, entry.editors)),
        "year": str(entry.year or ""),
        "date": "/".join([*entry.date.split("-"), "", "", ""][:4]) if entry.date else None,
        "secondary_title": entry.venue,
        "volume": entry.volume,
        "number": entry.issue,
        "start_page": first_page,
        "end_page": last_page,
        "publisher": entry.publisher,
        "doi": entry.doi,
        "urls": [entry.url] if entry.url else [],
        "notes": [f"arXiv:{entry.arxiv_id}"] if entry.arxiv_id else [],
        "keywords": entry.tags,
    }
    return {name: _on_one_line(value) for name, value in record.items() if value}


def _ris_name(person: Person) -> str:
    return ", ".join(filter(None, (person.family, person.given, person.suffix)))


def _on_one_line(value: Any) -> Any:
    """RIS has no escapes, and a line break would begin another field."""
    return list(map(_on_one_line, value)) if isinstance(value, list) else " ".join(value.split())


def as_csl_json(entries: Iterable[CatalogueEntry]) -> str:
    return json.dumps(list(map(_csl_item, entries)), ensure_ascii=False, indent=2) + "\n"


def _csl_item(entry: CatalogueEntry) -> dict[str, Any]:
    item = {
        "id": entry.citation_key,
        "citation-key": entry.citation_key,
        "type": entry.kind,
        "title": _without_markup(entry.title),
        "author": list(map(_csl_name, entry.authors)),
        "editor": list(map(_csl_name, entry.editors)),
        "issued": entry.date and {"date-parts": [_date_parts(entry)]},
        "container-title": _without_markup(entry.venue),
        "volume": entry.volume,
        "issue": entry.issue,
        "page": entry.pages,
        "publisher": entry.publisher,
        "DOI": entry.doi,
        "URL": entry.url,
        "note": entry.arxiv_id and f"arXiv:{entry.arxiv_id}",
        "keyword": ("; " if any("," in tag for tag in entry.tags) else ", ").join(entry.tags),
        "categories": entry.collections,
    }
    return {name: value for name, value in item.items() if value}


def _csl_name(person: Person) -> dict[str, str]:
    return person.model_dump(exclude_none=True) if person.given else {"literal": str(person)}


def _without_markup(text: str | None) -> str | None:
    """Citation processors read a few HTML tags as formatting, and leave any other `<` alone."""
    return text and regex.sub(r"(?i)</?(?:i|b|sub|sup|sc|span)\b[^<>]*>", lambda tag: html.escape(tag[0]), text)
