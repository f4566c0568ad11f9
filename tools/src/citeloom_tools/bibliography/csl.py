"""CSL-JSON, as Zotero, Better BibTeX and pandoc write it."""

import json
from typing import Any

import regex

from citeloom_domain.research.catalogue import KINDS
from citeloom_tools.bibliography import items
from citeloom_tools.bibliography.items import Bibliography, BibliographyItem

# Better BibTeX keeps a pinned key in Zotero's field "Extra", which is exported as the note.
_KEY_IN_NOTE = regex.compile(r"(?im)^citation key:\s*(\S+)")
# Zotero's own id is a link or a number, and no citation key.
_IS_NO_KEY = regex.compile(r"https?://.*|[\d/]+|\d+/\w{8}|[\da-f-]{36}")


def read_csl_json(text: str) -> Bibliography:
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        return Bibliography(faults=[f"Line {error.lineno}: it is not JSON. {error.msg}."])
    except (RecursionError, ValueError):
        return Bibliography(faults=["It is nested too deeply, or has too long a number, to be CSL-JSON."])
    if isinstance(data, dict):
        data = next((data[name] for name in ("items", "references") if isinstance(data.get(name), list)), [data])
    export = Bibliography()
    for number, item in enumerate(data if isinstance(data, list) else [data], 1):
        if isinstance(item, dict) and item.keys() & {"title", "DOI"} and not item.keys() & {"itemType", "creators"}:
            export.items.append(_item(item))
        else:
            export.faults.append(f"Item {number} is no CSL item with a title or a DOI. Export as “CSL JSON”.")
    return export


def _item(item: dict[str, Any]) -> BibliographyItem:
    def first(*names: str) -> str:
        return next((text for name in names for text in _texts(item.get(name))), "")

    in_note = _KEY_IN_NOTE.search(first("note"))
    own_id = "" if _IS_NO_KEY.fullmatch(first("id")) else first("id")
    fields = {
        "citation_key": first("citation-key") or (in_note[1] if in_note else own_id),
        "kind": first("type") if first("type") in KINDS else "article",
        "title": first("title"),
        "authors": list(map(_person, _listed(item.get("author")))),
        "editors": list(map(_person, _listed(item.get("editor")))),
        "date": _date(item.get("issued")),
        "venue": first("container-title", "event-title", "event"),
        "volume": first("volume"),
        "issue": first("issue"),
        "pages": first("page"),
        "publisher": first("publisher"),
        "doi": first("DOI"),
        "arxiv_id": items.arxiv_id_in(
            *map(first, ("DOI", "URL", "number", "container-title")), *items.own_notes(first("note"))
        ),
        "url": first("URL"),
        "collections": _texts(item.get("categories")),
        "tags": _tags(item.get("keyword") or item.get("keywords")),
    }
    return items.item_of(fields, [path for each in _texts(item.get("file")) for path in each.split(";")])


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _texts(value: Any) -> list[str]:
    """Programs differ on whether a field is text, a number or a list."""
    return [str(each) for each in _listed(value) if isinstance(each, str | int) and each != ""]


def _tags(value: Any) -> list[str]:
    return items.labels_in(value) if isinstance(value, str) else _texts(value)


def _person(name: Any) -> dict[str, str]:
    def joined(*parts: str) -> str:
        return " ".join(text for part in parts for text in _texts(name.get(part)))

    if not isinstance(name, dict):
        return {"family": str(name)}
    family = joined("dropping-particle", "non-dropping-particle", "family")
    if not family:
        return {"family": joined("literal", "name", "given")}
    return {"family": family, "given": joined("given"), "suffix": joined("suffix")}


def _date(issued: Any) -> str:
    match issued:
        case {"date-parts": [[year, *rest], *_]} if year:
            return items.date_in(str(year), *map(str, rest[:2]))
        case {"raw": str(text)} | {"literal": str(text)}:
            return items.date_in(text)
        case str() | int():
            return items.date_in(str(issued))
    return ""
