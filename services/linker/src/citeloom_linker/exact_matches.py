"""The exact-match fast path: new evidence that equals linked evidence takes its target, and its keys are unmarked.

It changes no result. Recomputing those keys would read every mention of a common name and every reference to a
much-cited work under the library's lock, so each paper would cost more than the last.
"""

import re
from collections.abc import Awaitable, Callable, Sequence

from citeloom_common.graph.store import Query, Row, Transaction
from citeloom_common.records import dirty
from citeloom_common.worker.stage import Work

# These say which node it is and where it points, and have no part in deciding where it belongs.
BOOKKEEPING = {"id", "source_id", "entity_key"}
# Links what it can of a source's evidence of one kind. Gives each node's `dirty_keys`, and whether it `is_linked` so.
FastPath = Callable[[Transaction, str], Awaitable[list[Row]]]


def fields_read(variable: str, *queries: Query) -> list[str]:
    """The properties that some statements read as `variable.name`, which two nodes must share to be an exact match.

    They are taken from the statements that feed the rules, so a property that the rules come to use is compared too.
    """
    found = {name for query in queries for name in re.findall(rf"\b{variable}\.(\w+)", query.text)}
    return sorted(found - BOOKKEEPING)


async def link_exact_matches(work: Work, fast_paths: Sequence[FastPath]) -> None:
    async def link(transaction: Transaction) -> None:
        await dirty.lock_library(transaction)
        rows = [row for fast_path in fast_paths for row in await fast_path(transaction, work.source_id)]
        still_dirty = {key for row in rows if not row["is_linked"] for key in row["dirty_keys"]}
        if settled := {key for row in rows for key in row["dirty_keys"]} - still_dirty:
            await dirty.unmark(transaction, work.source_id, settled)

    # After a source's first run, a key may also be marked for evidence that the source has lost.
    if work.event.run == 1:
        await work.write(link)
