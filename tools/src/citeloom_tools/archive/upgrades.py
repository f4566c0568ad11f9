"""Brings an older archive's data to the present schema.

The migrations themselves cannot be run again for it, since they would reach every other workspace too.
"""

from citeloom_common.graph.store import Query, queries_beside
from citeloom_tools.archive.staging import Staging

QUERIES = queries_beside(__file__)


def version_of(upgrade: Query) -> int:
    return int(upgrade.name.partition("_")[0].removeprefix("v"))


async def upgrade(staging: Staging, schema_version: int) -> None:
    """The version that the data has reached is recorded, so that no upgrade meets data that a later one has changed."""
    reached = max(schema_version, await staging.upgraded_to())
    for version in sorted({version_of(each) for each in QUERIES.values() if version_of(each) > reached}):
        for statement in (each for each in QUERIES.values() if version_of(each) == version):
            while any(row.get("changed") for row in await staging.write(statement, 0)):
                pass
        await staging.note_upgrade(version)
