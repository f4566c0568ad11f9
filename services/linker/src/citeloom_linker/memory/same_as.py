"""SAME_AS: the edge from a name in memory to the library's method, dataset, author or paper that it stands for.

The edge is written under its owner's lock alone, so a message never waits for the library's. The library may thus
change meanwhile, and two rules make up for that: each side compares only after its own change is committed, and
whoever writes an edge compares once more after that commit. Of two writers at once, the later sees the other's work.
"""

from functools import partial
from itertools import groupby

from citeloom_common.graph.store import Graph, Row, Transaction, queries_beside
from citeloom_common.records import dirty
from citeloom_common.records.episodes import lock_memory
from citeloom_common.worker.stage import Work
from citeloom_domain.grouping import batches
from citeloom_domain.memory.keys import LIBRARY, owner_of
from citeloom_domain.research.paper_keys import title_key
from citeloom_domain.resolution.memory import SOLE, MemoryName
from citeloom_domain.resolution.same_as import LINKED_TYPES, LibraryNode, choose_library_node

QUERIES = queries_beside(__file__)
# A dirty key's kind: the id of a memory entity whose edge must be compared with the library.
SAME_AS = "same_as"
# A dirty key's kind: the key of a name or a title that may stand for another node of the library than it did.
LIBRARY_NAME = "library_name"
NAMES_PER_READ = 1000
# Bounds how many owners' locks one transaction holds.
ENTITIES_PER_WRITE = 20


async def link_to_library(transaction: Transaction, ids: list[str]) -> list[str]:
    """Call it under the owner's lock. Returns the keys of the entities whose edge has changed, to be compared again."""
    return dirty.dirty_keys(SAME_AS, await _replace_outdated(transaction, ids))


async def follow_library_names(work: Work) -> None:
    """Update the edges of every owner for the names that a job has changed in the library.

    The job's marks hold only the library's names, so nothing of a user is stored outside their memory.
    """
    graph = work.workspace.graph
    mark_ids, name_keys = await dirty.read_marks(work, LIBRARY_NAME)
    for some_keys in batches(sorted(name_keys), NAMES_PER_READ):
        named = (await graph.one(QUERIES["find_named"], name_keys=some_keys))["ids"]
        for some_ids in batches(named, NAMES_PER_READ):
            outdated = sorted(await _outdated_edges(graph, list(some_ids)))
            # No user's lock is held while waiting for the library's.
            for _, part in groupby(outdated, key=lambda each: owner_of(each) == LIBRARY):
                for ids in map(list, batches(list(part), ENTITIES_PER_WRITE)):
                    while ids:
                        ids = await work.write(partial(_replace_under_owners_locks, ids))
    if mark_ids:
        await work.write(lambda transaction: dirty.clear_marks(transaction, mark_ids))


async def _replace_under_owners_locks(ids: list[str], transaction: Transaction) -> list[str]:
    """The locks are taken in order, so two jobs cannot deadlock. A user who is being erased is passed over."""
    owners = {owner for owner in sorted(set(map(owner_of, ids))) if await lock_memory(transaction, owner)}
    return await _replace_outdated(transaction, [each for each in ids if owner_of(each) in owners])


async def _replace_outdated(transaction: Transaction, ids: list[str]) -> list[str]:
    targets = await _outdated_edges(transaction, ids)
    if targets:
        rows = [{"id": each, "target_id": target} for each, target in targets.items()]
        await transaction.rows(QUERIES["replace_edges"], rows=rows)
    return list(targets)


async def _outdated_edges(graph: Graph | Transaction, ids: list[str]) -> dict[str, str | None]:
    """For each entity whose edge is wrong or missing, the id of the node that it should lead to."""
    entities = await graph.rows(QUERIES["read_memory_entities"], ids=ids, sole=SOLE)
    names = [{"key": key, "title_key": title} for key, title in set(map(_lookup_keys, entities))]
    rows = await graph.rows(QUERIES["find_candidates"], names=names, types=LINKED_TYPES) if names else []
    candidates = {(row["key"], row["title_key"]): [LibraryNode(*each) for each in row["candidates"]] for row in rows}
    outdated = {}
    for entity in entities:
        name = MemoryName(entity["id"], entity["name"], entity["kind"], contexts=frozenset(entity["contexts"]))
        target_id = choose_library_node(name, candidates.get(_lookup_keys(entity), ()))
        if target_id != entity["target_id"]:
            outdated[entity["id"]] = target_id
    return outdated


def _lookup_keys(entity: Row) -> tuple[str, str | None]:
    return entity["name_key"], title_key(entity["name"], authors=[])
