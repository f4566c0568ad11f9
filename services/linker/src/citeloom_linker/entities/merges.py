"""Reads the library's constraints: the user's edits, and the pairs that a model has judged to be one entity."""

from collections.abc import Sequence

from citeloom_common.graph.store import Graph, Transaction, queries_beside
from citeloom_common.records import dirty
from citeloom_common.records.evidence import read_changes
from citeloom_domain.research.edits import LIBRARY
from citeloom_domain.resolution.library import EntityPair, LibraryConstraints, LibraryEntity

QUERIES = queries_beside(__file__)
VERDICT_KIND = "merge"


async def read_constraints(transaction: Transaction) -> LibraryConstraints:
    changes = await read_changes(transaction, LIBRARY)
    pairs = [
        (
            LibraryEntity(row["first_key"], tuple(row["first_names"])),
            LibraryEntity(row["second_key"], tuple(row["second_names"])),
        )
        for row in await transaction.rows(QUERIES["read_judged_same"], kind=VERDICT_KIND)
    ]
    return LibraryConstraints(changes.values(), await with_evidence(transaction, pairs))


async def with_evidence(graph: Graph | Transaction, pairs: Sequence[EntityPair]) -> list[EntityPair]:
    """Fills in what could prove the two entities of a pair distinct."""
    keys = sorted({key for pair in pairs for entity in pair for key in entity.name_keys})
    rows = {row["key"]: row for row in await graph.rows(QUERIES["read_name_evidence"], keys=keys)} if keys else {}

    def filled(entity: LibraryEntity) -> LibraryEntity:
        known = [rows[key] for key in entity.name_keys if key in rows]
        measured_in = frozenset(source for row in known for source in row["measured_in"])
        return entity._replace(is_owned=any(row["is_owned"] for row in known), measured_in=measured_in)

    return [(filled(first), filled(second)) for first, second in pairs]


async def mark_aliases(transaction: Transaction, keys: list[str]) -> list[str]:
    """A verdict that is made or erased moves all names of its entities, also those that joined them later."""
    rows = await transaction.rows(QUERIES["read_aliases"], keys=keys)
    return dirty.dirty_keys(dirty.NAME, (row["key"] for row in rows))
