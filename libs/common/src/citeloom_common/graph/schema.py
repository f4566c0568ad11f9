"""The graph's schema version, and the runner that brings it up to date.

A migration is a file `migrations/NNNN_name.cypher`. Its statements run in order, each in its own
transaction, and its number is recorded after the last. An interrupted migration starts again from
its first statement, so each must be safe to repeat. One that returns `changed` runs until that is
0, which lets it rewrite data in bounded batches.
"""

from pathlib import Path

import structlog
from neo4j.exceptions import ClientError

from citeloom_common.errors import CannotStart
from citeloom_common.graph.store import Graph, Query, Transaction, queries_beside, read_queries

QUERIES = queries_beside(__file__)
MIGRATIONS = Path(__file__).parent / "migrations"
STATEMENT_SECONDS = 600.0
LOCK_SECONDS = 6 * 3600.0

log = structlog.get_logger()


def known_migrations(folder: Path = MIGRATIONS) -> dict[int, Path]:
    return {int(path.name.partition("_")[0]): path for path in sorted(folder.glob("*.cypher"))}


async def stored_version(graph: Graph) -> int:
    return int((await graph.one(QUERIES["read_version"]))["version"])


async def install_id(graph: Graph) -> str:
    """Tells this graph from any other."""
    return str((await graph.one(QUERIES["read_install_id"]))["install_id"])


async def migrate(graph: Graph, folder: Path = MIGRATIONS) -> list[int]:
    """Apply the migrations that are missing, and return their numbers. Many processes may call this at once."""
    migrations = known_migrations(folder)
    if not await _missing(graph, migrations):
        return []
    await _create_install_constraint(graph)

    async def under_lock(lock: Transaction) -> list[int]:
        await lock.rows(QUERIES["take_lock"])
        missing = await _missing(graph, migrations)
        for version in missing:
            for statement in read_queries(migrations[version]).values():
                await _run_to_end(graph, statement)
            await graph.rows(QUERIES["write_version"], version=version)
            log.info("schema.migrated", version=version)
        return missing

    return await graph.atomically(under_lock, seconds=LOCK_SECONDS)


async def _missing(graph: Graph, migrations: dict[int, Path]) -> list[int]:
    stored = await stored_version(graph)
    if stored > max(migrations):
        raise CannotStart(
            f"The graph has schema version {stored}, and this release knows up to {max(migrations)}. "
            "Nothing was changed. Upgrade Citeloom.",
            code="schema_too_new",
        )
    return [version for version in migrations if version > stored]


async def _create_install_constraint(graph: Graph) -> None:
    try:
        await graph.rows(QUERIES["install_constraint"])
    except ClientError as error:
        # IF NOT EXISTS does not cover two processes that both found it missing.
        if "AlreadyExists" not in (error.code or ""):
            raise


async def _run_to_end(graph: Graph, statement: Query) -> None:
    while True:
        row = await graph.atomically(lambda transaction: transaction.first(statement), seconds=STATEMENT_SECONDS)
        if not (row and row.get("changed")):
            return
