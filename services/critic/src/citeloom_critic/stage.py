"""The critic stage: check each item of a source against its span, and report what is unsupported."""

import asyncio

from citeloom_common.batches import batches
from citeloom_common.bus.events import Topic
from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Row
from citeloom_common.parsed import Notice, ParsedDocument
from citeloom_common.worker.stage import Stage, Work
from citeloom_critic.spans import Item, Place, why_unsupported

QUERIES = queries_beside(__file__)
ITEMS_PER_READ = 500
ITEMS_NAMED = 10


class CriticStage(Stage):
    topics = (Topic.LINKS_RESOLVED,)

    async def run(self, work: Work) -> list[Notice]:
        parsed = await work.parsed()
        graph = work.workspace.graph
        ids = sorted(row["id"] for row in await graph.rows(QUERIES["read_evidence"], source_id=work.source_id))
        unsupported: list[Row] = []
        for batch in batches(ids, ITEMS_PER_READ):
            judged = await asyncio.to_thread(_judge, await graph.rows(QUERIES["read_spans"], ids=batch), parsed)
            changed = [
                {"id": row["id"], "reason": row["reason"]} for row in judged if row["reason"] != row["unsupported"]
            ]
            if changed:
                await work.write_query(QUERIES["record_verdicts"], verdicts=changed)
            unsupported += [row for row in judged if row["reason"]]
        return [_report(unsupported, len(ids))] if unsupported else []


def _judge(rows: list[Row], parsed: ParsedDocument) -> list[Row]:
    return [row | {"reason": why_unsupported(_item(row), parsed)} for row in rows]


def _item(row: Row) -> Item:
    places = [Place(*place) for place in row["places"]]
    return Item(row["quote"], row["page"], row["start"], row["end"], row["names"], places)


def _report(unsupported: list[Row], checked: int) -> Notice:
    examples = " ".join(f"{row['id']}: {row['reason']}" for row in unsupported[:ITEMS_NAMED])
    return Notice(
        code="unsupported_evidence",
        message=f"The source does not bear out {len(unsupported)} of {checked} items. {examples}",
        pages=sorted({row["page"] for row in unsupported}),
        partial=True,
    )
