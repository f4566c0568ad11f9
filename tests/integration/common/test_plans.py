"""No statement that a request or an upload runs may read all nodes, a whole label or a whole index."""

import asyncio

import neo4j
import pytest

from citeloom_common.graph.store import read_queries
from tests.support.folders import ROOT

# Migrations and an archive's upgrades are meant to read everything.
FILES = [
    path.relative_to(ROOT)
    for pattern in ("*/src", "libs/*/src", "services/*/src")
    for path in sorted(ROOT.glob(f"{pattern}/**/*.cypher"))
    if not {"migrations", "upgrades.cypher"} & set(path.parts)
]
# No request waits for the operator's commands or the consolidator, so these may read a whole index.
UNHURRIED = {"launcher", "tools", "consolidator"}
# A scrub runs each of these once. Its statements for a page must not scan.
ONCE_A_SCRUB = ("find_last_ids", "find_unfinished_erasure")
# These do not grow with what is stored. The last indexes only the owners that the consolidator has yet to visit.
SMALL_LABELS = ("Install", "Workspace", "ApiKey", "Agenda(changed_at)")
# In a graph of under ten edges, the planner would rather read them all than seek one by its id.
SOME_EDGES = "UNWIND range(1, 20) AS n CREATE (:Filler {workspace: 'plans'})-[:FILLS]->(:Filler {workspace: 'plans'})"
PLANNED_AT_ONCE = 4


def scans_in(plan, may_read_index):
    operator, details = plan["operatorType"].partition("@")[0], plan["args"].get("Details", "")
    is_allowed = "Index" in operator and (may_read_index or any(f":{label}" in details for label in SMALL_LABELS))
    if operator.endswith("Scan") and not is_allowed:
        yield f"{operator} {details}"
    for child in plan.get("children", ()):
        yield from scans_in(child, may_read_index)


@pytest.mark.last
async def test_no_statement_plans_a_scan(system):
    await system.cypher(SOME_EDGES)
    settings, turns = system.settings(), asyncio.Semaphore(PLANNED_AT_ONCE)
    account = (settings.neo4j_user, settings.neo4j_password.get_secret_value())

    async with neo4j.AsyncGraphDatabase.driver(
        settings.neo4j_url, auth=account, notifications_min_severity="OFF"
    ) as driver:

        async def scans(statement, may_read_index=False):
            async with turns:
                result = await driver.execute_query(f"EXPLAIN {statement}")
            return list(scans_in(result.summary.plan, may_read_index))

        planning = {
            f"{path} {name}": scans(query.text, bool(UNHURRIED & set(path.parts)))
            for path in FILES
            for name, query in read_queries(ROOT / path).items()
            if name not in ONCE_A_SCRUB
        }
        found = dict(zip(planning, await asyncio.gather(*planning.values()), strict=True))
        assert await scans("MATCH (n:Chunk {text: $text}) RETURN n", True) == ["NodeByLabelScan n:Chunk"]

    assert len(found) > 400
    assert "\n".join(f"{name}: {each}" for name, each in found.items() if each) == ""
