"""No statement that a request or an upload runs may read all nodes, a whole label or a whole index."""

from pathlib import Path

import neo4j

from citeloom_common.graph.queries import read_queries

ROOT = Path(__file__).parents[2]
# The operator's commands and migrations are meant to read everything, and no request waits for the consolidator.
FILES = [
    path
    for path in sorted([*ROOT.glob("libs/*/src/**/*.cypher"), *ROOT.glob("services/*/src/**/*.cypher")])
    if not {"migrations", "consolidator"} & set(path.parts)
]
# These do not grow with what is stored. The last indexes only the owners that the consolidator has yet to visit.
SMALL_LABELS = ("Install", "Workspace", "ApiKey", "Agenda(changed_at)")


def scans_in(plan):
    operator, details = plan["operatorType"].partition("@")[0], plan["args"].get("Details", "")
    if operator.endswith("Scan") and not any(f":{label}" in details for label in SMALL_LABELS):
        yield f"{operator} {details}"
    for child in plan.get("children", ()):
        yield from scans_in(child)


async def test_no_statement_plans_a_scan(system):
    settings = system.settings()
    account = (settings.neo4j_user, settings.neo4j_password.get_secret_value())

    async with neo4j.AsyncGraphDatabase.driver(
        settings.neo4j_url, auth=account, notifications_min_severity="OFF"
    ) as driver:

        async def scans(statement):
            return list(scans_in((await driver.execute_query(f"EXPLAIN {statement}")).summary.plan))

        found = {
            f"{path.parent.name}/{path.name} {name}": await scans(query.text)
            for path in FILES
            for name, query in read_queries(path).items()
        }
        assert await scans("MATCH (n:Chunk {text: $text}) RETURN n") == ["NodeByLabelScan n:Chunk"]

    assert len(found) > 250
    assert "\n".join(f"{name}: {each}" for name, each in found.items() if each) == ""
