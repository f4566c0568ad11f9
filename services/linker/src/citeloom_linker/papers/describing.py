"""A paper's fields, from the records that name it."""

from collections import Counter

from citeloom_common.graph.store import Row

FIELDS = ("title", "year", "date", "venue", "doi", "arxiv_id", "authors")


def describe_library_paper(headers: list[Row]) -> Row:
    """Of several documents, the published and then the latest one speaks for the paper."""
    ranked = sorted(headers, key=lambda h: (bool(h["doi"]), h["date"] or "", h["source_id"], h["id"]), reverse=True)
    return {
        **{field: ranked[0][field] for field in FIELDS},
        "in_library": True,
        "header_id": ranked[0]["id"],
        "document_ids": list(dict.fromkeys(header["source_id"] for header in ranked)),
    }


def describe_stub(readings: list[Row]) -> Row:
    """Each field as most references give it. Each reading has the `count` of those that agree on all of it."""
    described: Row = {"in_library": False, "header_id": None, "document_ids": []}
    for field in FIELDS:
        values = {str(reading[field]): reading[field] for reading in readings if reading.get(field)}
        votes: Counter[str] = Counter()
        for reading in readings:
            votes[str(reading.get(field))] += reading["count"]
        ranked = sorted((-votes[text], -len(text), text) for text in values)
        described[field] = values[ranked[0][2]] if ranked else None
    return described
