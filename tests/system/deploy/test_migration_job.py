"""`citeloom migrate --wait`, which the Kubernetes Job runs while Neo4j may still be starting."""

import asyncio

import pytest
from structlog.testing import capture_logs

from citeloom_common.errors import CannotStart, StoreDown
from citeloom_common.graph.schema import known_migrations
from citeloom_tools.stores import migrate_schema
from tests.support.waiting import until


@pytest.mark.outage
async def test_it_waits_for_neo4j_but_not_for_the_right_password(system):
    await system.cut("neo4j")
    with pytest.raises(StoreDown):
        await migrate_schema(system.settings(), wait=False)
    with capture_logs() as logs:
        waiting = asyncio.create_task(migrate_schema(system.settings(), wait=True))
        await until(lambda: waiting.done() or any(log["event"] == "store.awaited" for log in logs))
    await system.restore("neo4j")
    assert await waiting == ([], max(known_migrations()))

    with pytest.raises(CannotStart, match="password"):
        await migrate_schema(system.settings(neo4j_password="another"), wait=True)
