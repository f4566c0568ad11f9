"""A short cut for a reference or a mention that only repeats one which is linked already. It changes no result.

Recomputing its keys would read every other reference to a much-cited work, or every mention of a common name,
and so each paper would cost more than the last.
"""

from functools import partial
from itertools import chain

from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Row, Transaction
from citeloom_common.records import dirty
from citeloom_common.records.evidence import read_changes
from citeloom_common.worker.stage import Work
from citeloom_domain.research.edits import LIBRARY
from citeloom_linker.entities.merges import read_joins
from citeloom_linker.entities.overrides import Overrides
from citeloom_linker.papers.descriptions import FIELDS
from citeloom_linker.papers.records import refresh_papers

QUERIES = queries_beside(__file__)
# What `read_namings` reads of a reference, besides its own key and whether it says where the work appeared.
REFERENCE_FIELDS = ("doi_key", "arxiv_key", "title_key", "author_key", "title", "family_names", "year")
# What `read_uses` and `read_usages` read of a mention.
MENTION_FIELDS = ("name", "type", "cited_key", "expansion", "kind", "owner_key")


async def place_repeats(work: Work) -> None:
    """Only on a source's first run. After that, one of its keys may also be marked for evidence that it has lost."""
    if work.event.run == 1:
        await work.write(partial(_place, work.source_id))


async def _place(source_id: str, transaction: Transaction) -> None:
    await dirty.lock_library(transaction)
    for kind, place in ((dirty.PAPER, _place_references), (dirty.NAME, _place_mentions)):
        row = await place(transaction, source_id)
        if settled := set(chain(*row["repeated"])) - set(chain(*row["others"])):
            await dirty.unmark(transaction, source_id, kind, settled)


async def _place_references(transaction: Transaction, source_id: str) -> Row:
    query = QUERIES["place_repeated_references"]
    row = await transaction.one(query, source_id=source_id, fields=REFERENCE_FIELDS, described=FIELDS)
    if row["reworded_ids"]:
        await refresh_papers(transaction, row["reworded_ids"])
    return row


async def _place_mentions(transaction: Transaction, source_id: str) -> Row:
    """What the user or a model has decided on is always recomputed."""
    overrides = Overrides((await read_changes(transaction, LIBRARY)).values())
    joins = await read_joins(transaction, overrides.edited_keys)
    return await transaction.one(
        QUERIES["place_repeated_mentions"],
        source_id=source_id,
        fields=MENTION_FIELDS,
        pinned=overrides.pinned_sources,
        special_keys=sorted({*overrides.edited_keys, *overrides.given_keys, *joins.keys}),
    )
