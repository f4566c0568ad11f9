"""RIS, as Zotero, Mendeley and EndNote write it."""

from typing import Any

import regex
import rispy

from citeloom_tools.bibliography import items
from citeloom_tools.bibliography.items import Bibliography, BibliographyItem

REPEATED_TAGS = ["AU", "A1", "A2", "ED", "KW", "L1", "L2", "L4", "UR", "N1"]
SINGLE_TAGS = ["TY", "ID", "LB", "TI", "T1", "PY", "Y1", "DA", "VL", "IS", "SP", "EP", "PB", "DO", "AN"]
# A paper of a conference has its proceedings in C3, and the meeting's name in T2.
VENUE_TAGS = ["C3", "T2", "JF", "JO", "BT", "JA", "J2"]
ATTACHMENT_TAGS = ["L1", "L2", "L4"]
# The library knows only two spaces before the dash, no indent, and no dash that a word processor has lengthened.
_TAG = regex.compile(r"(?m)^[ \t]*([A-Z][A-Z0-9])\h{1,3}[-–—](?:\h|$)")
# Within an abstract, it would end the record.
_FALSE_END = regex.compile(r"(?m)^(?=ER  - \h*\S)")
_RECORD_START = regex.compile(r"(?m)^(?=TY  - )")


def read_ris(text: str) -> Bibliography:
    export, line = Bibliography(), 1
    tags = {tag: tag for tag in (*REPEATED_TAGS, *SINGLE_TAGS, *VENUE_TAGS, "UK")}
    # A record at a time, since the library drops one that has no end, or joins it to the next, silently.
    for record in _RECORD_START.split(_FALSE_END.sub(" ", _TAG.sub(r"\1  - ", text))):
        read = rispy.loads(record, mapping=tags, list_tags=REPEATED_TAGS, delimiter_tags_mapping={})
        export.items += map(_item, read)
        if record.startswith("TY  - ") and not read:
            export.faults.append(f"Line {line}: the record is cut off, or lacks its last line, “ER  - ”.")
        line += record.count("\n")
    return export


def _item(record: dict[str, Any]) -> BibliographyItem:
    def first(*tags: str) -> str:
        return next((record[tag] for tag in tags if record.get(tag)), "")

    def every(*tags: str) -> list[str]:
        return [value for tag in tags for value in record.get(tag, ()) if value]

    year, day = items.date_in(first("PY", "Y1", "DA")), items.date_in(first("DA"))
    fields = {
        # EndNote's ID is only a record's number.
        "citation_key": first("LB") if first("ID").isdecimal() else first("ID", "LB"),
        "kind": items.kind_called(first("TY").upper(), "ris"),
        "title": first("TI", "T1"),
        "authors": list(map(items.person_of, every("AU", "A1"))),
        "editors": list(map(items.person_of, every("ED", "A2"))),
        "date": day if day.startswith(year) else year,
        "venue": first(*VENUE_TAGS),
        "volume": first("VL"),
        "issue": first("IS"),
        "pages": "-".join(filter(None, (first("SP"), first("EP")))),
        "publisher": first("PB"),
        "doi": first("DO"),
        "arxiv_id": items.arxiv_id_in(
            first("DO"), *every("UR"), first("AN"), first(*VENUE_TAGS), *items.own_notes(*every("N1"))
        ),
        "url": next(iter(every("UR")), ""),
        "tags": every("KW"),
    }
    return items.item_of(fields, [path for path in every(*ATTACHMENT_TAGS) if not path.startswith(("http:", "https:"))])
