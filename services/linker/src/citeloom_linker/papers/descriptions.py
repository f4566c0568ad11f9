"""A paper's fields, from the records that name it."""

import json
from collections import Counter

import regex

from citeloom_common.graph.store import Row
from citeloom_domain.research.works import corrected_title, is_preprint
from citeloom_domain.text.names import plain_name

FIELDS = ("title", "year", "date", "venue", "doi", "arxiv_id", "authors")
_ARXIV_MONTH = regex.compile(r"(?P<year>\d\d)(?P<month>\d\d)\.\d")


def describe_library_paper(headers: list[Row]) -> Row:
    """Of several documents, the published one, or else the latest, gives the paper its fields."""
    ranked = sorted(headers, key=_rank, reverse=True)
    return {
        **{field: ranked[0][field] for field in FIELDS},
        "in_library": True,
        "is_erratum": corrected_title(ranked[0]["title"] or "") is not None,
        "first_date": min(filter(None, map(_first_date, headers)), default=None, key=lambda date: f"{date}~"),
        "header_id": ranked[0]["id"],
        "document_ids": list(dict.fromkeys(header["source_id"] for header in ranked)),
        "versions_json": json.dumps(_versions(ranked)),
    }


def _rank(header: Row) -> tuple[bool, bool, str, str, str]:
    is_published = _is_published(header)
    return is_published and bool(header["doi"]), is_published, _date(header) or "", header["source_id"], header["id"]


def _is_published(header: Row) -> bool:
    return any(place and not is_preprint(place) for place in (header["doi"], header["venue"]))


def _date(header: Row) -> str | None:
    """A year that the user has corrected outranks the printed date."""
    year, date = str(header["year"] or ""), header["date"] or ""
    return (date if date and date.startswith(year) else year) or None


def _first_date(header: Row) -> str | None:
    """A stamp gives the date of one revision, and an arXiv id the month of the first."""
    match, date = _ARXIV_MONTH.match(header["arxiv_id"] or ""), _date(header)
    month = f"20{match['year']}-{match['month']}" if match else None
    return month if month and not (date or "").startswith(month) else date


def _versions(ranked: list[Row]) -> list[Row]:
    """Copies that differ only by a download stamp are one version. A DOI names one, whatever date a stamp adds."""
    versions: dict[tuple[str, ...], Row] = {}
    for header in ranked:
        place = header["doi"] if header["doi"] and _is_published(header) else f"{header['date']} {header['venue']}"
        shown = {field: header[field] for field in ("title", "date", "venue", "doi")}
        version = shown | {"published": _is_published(header), "document_ids": []}
        key = plain_name(header["title"] or ""), place
        versions.setdefault(key, version)["document_ids"].append(header["source_id"])
    return list(versions.values())


def describe_stub(variants: list[Row]) -> Row:
    """Each field as most references give it. Each variant has the `count` of those that agree on all of it."""
    described: Row = dict.fromkeys(("header_id", "first_date", "is_erratum", "versions_json"))
    for field in FIELDS:
        values = {str(variant[field]): variant[field] for variant in variants if variant.get(field)}
        votes: Counter[str] = Counter()
        for variant in variants:
            votes[str(variant.get(field))] += variant["count"]
        ranked = sorted((-votes[text], -len(text), text) for text in values)
        described[field] = values[ranked[0][2]] if ranked else None
    return described | {"in_library": False, "document_ids": []}
