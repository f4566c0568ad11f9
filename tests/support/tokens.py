"""Makes all labels, types and properties at once. Neo4j plans a statement again when one in it is first written."""

import asyncio
import re

from citeloom_common.graph.store import Graph, Query
from citeloom_common.process.tasks import START_POLL_SECONDS, retry_with_backoff
from tests.support.folders import ROOT
from tests.support.waiting import LIMIT_SECONDS

# A name too many does no harm, and one too few costs only time.
LABEL = re.compile(r"[:|&!]([A-Z]\w*[a-z]\w*)")
TYPE = re.compile(r"[:|&!]([A-Z_]+)\b")
PROPERTY = re.compile(r"(?<=\.)[a-z_]\w*|\b[a-z_]\w*(?=: )")
MAKE_TOKENS = Query(
    "make_tokens",
    """
    CALL () { UNWIND $labels AS name CALL db.createLabel(name) }
    CALL () { UNWIND $types AS name CALL db.createRelationshipType(name) }
    CALL () { UNWIND $properties AS name CALL db.createProperty(name) }
    """,
)


async def make_tokens(settings):
    paths = [
        path
        for folder in ("cli", "launcher", "libs", "services", "tools")
        for path in (ROOT / folder).rglob("*.cypher")
    ]
    text = "\n".join(path.read_text(encoding="utf-8") for path in paths)
    patterns = {"labels": LABEL, "types": TYPE, "properties": PROPERTY}
    names = {kind: sorted(set(pattern.findall(text))) for kind, pattern in patterns.items()}
    async with Graph.open(settings) as graph:
        await asyncio.wait_for(
            retry_with_backoff(lambda: graph.rows(MAKE_TOKENS, **names), longest_wait=START_POLL_SECONDS), LIMIT_SECONDS
        )
