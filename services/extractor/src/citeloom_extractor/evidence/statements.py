"""What a model adds to a source's evidence, as rows."""

from citeloom_common.graph.store import Row
from citeloom_domain.ids import stable_id
from citeloom_domain.parsed import Notice, ParsedDocument
from citeloom_extractor.evidence.mentions import Mentions
from citeloom_extractor.evidence.records import quoted
from citeloom_extractor.readings.grounding import Grounded


def statement_rows(source_id: str, parsed: ParsedDocument, grounded: Grounded, mentions: Mentions) -> list[Row]:
    """Also adds the model's names to the mentions. Call this last, so that they bear on no rule."""
    ids = {key: mentions.add(mention)["id"] for key, mention in grounded.mentions.items()}
    rows: dict[str, Row] = {}
    for each in grounded.statements:
        ends = {"subject": ids[each.subject], "object": ids[each.object]}
        statement_id = stable_id("statement", source_id, *each.extent, *ends.values(), each.predicate)
        properties = {"id": statement_id, "predicate": each.predicate, "origin": each.origin}
        # An abbreviation and its long form are one mention.
        if ends["subject"] != ends["object"]:
            rows[statement_id] = {"properties": properties | quoted(parsed, each.extent), **ends}
    return list(rows.values())


def dropped_notices(grounded: Grounded) -> list[Notice]:
    counts = ", ".join(f"{kind}: {count}" for kind, count in sorted(grounded.dropped.items()))
    message = f"Items from the model were dropped, since the source does not have their words ({counts})."
    return [Notice(code="model_items_dropped", message=message)] if counts else []
