"""Points headers and references at their papers, describes those again, and marks what depends on them."""

from citeloom_common.graph.store import Row, Transaction, queries_beside
from citeloom_common.records import dirty
from citeloom_common.records.evidence import read_changes
from citeloom_domain.research.edits import LIBRARY, MergePapers
from citeloom_domain.research.paper_keys import PAPER_PREFIX, PaperKeys, paper_id
from citeloom_domain.research.works import Publication
from citeloom_domain.resolution.papers import RecordGroup, choose_papers
from citeloom_domain.text.names import name_key
from citeloom_linker.exact_matches import fields_read
from citeloom_linker.memory.same_as import LIBRARY_NAME
from citeloom_linker.papers.descriptions import FIELDS, describe_library_paper, describe_stub

QUERIES = queries_beside(__file__)
RULE_FIELDS = fields_read("r", QUERIES["read_record_groups"])


async def relink_papers(transaction: Transaction, keys: list[str]) -> list[str]:
    changes = await read_changes(transaction, LIBRARY)
    merged = [set(change.keys) for change in changes.values() if isinstance(change, MergePapers)]
    current = await _read_connected(transaction, keys, merged)
    chosen = choose_papers(current.keys(), merged)
    moving = [record for record, key in chosen.items() if current[record] != {paper_id(key)}]
    moved = await transaction.one(QUERIES["move_records"], moves=[_move(record, chosen[record]) for record in moving])
    marked = set(keys)
    named = [record for record in current if not marked.isdisjoint(record.keys.present())]
    touched = set(map(paper_id, keys))
    for record in (*moving, *named):
        touched |= {paper_id(chosen[record]), *filter(None, current[record])}
    marks = await _refresh(transaction, sorted(touched))
    citers = await transaction.rows(QUERIES["read_citers"], **moved) if moved["moved_keys"] else []
    return [*marks, *_marks(citers)]


async def link_exact_references(transaction: Transaction, source_id: str) -> list[Row]:
    """A repeat cannot change which records are one paper, but its vote may change a stub's fields."""
    query = QUERIES["link_exact_references"]
    rows = await transaction.rows(query, source_id=source_id, fields=RULE_FIELDS, described=FIELDS)
    if reworded := {row["reworded_id"] for row in rows} - {None}:
        await _refresh(transaction, sorted(reworded))
    return rows


async def _read_connected(
    transaction: Transaction, keys: list[str], merged: list[set[str]]
) -> dict[RecordGroup, set[str]]:
    """The records that these keys reach, through the other keys of each, with the papers that they point at now."""
    rows: dict[tuple[PaperKeys, bool], Row] = {}
    seen: set[str] = set()
    pending = set(keys)
    while pending:
        read_authors = sorted(seen & {row["author_key"] for row in rows.values()})
        seen |= pending
        found = await transaction.rows(QUERIES["read_record_groups"], keys=sorted(pending), read_authors=read_authors)
        for row in found:
            if set(row["keys"]) & pending or (PaperKeys(*row["keys"]), row["is_header"]) not in rows:
                rows[PaperKeys(*row["keys"]), row["is_header"]] = row
        reached = {key for row in rows.values() for key in (*row["keys"], row["author_key"]) if key}
        pending = reached.union(*(each for each in merged if each & seen)) - seen
    return {_record_group(row): set(row["paper_ids"]) for row in rows.values()}


def _record_group(row: Row) -> RecordGroup:
    work = Publication(
        row["title"] or "", tuple(row["family_names"]), row["year"], row["abstract"] or "", row["is_placed"]
    )
    return RecordGroup(PaperKeys(*row["keys"]), row["is_header"], row["author_key"], work)


def _move(record: RecordGroup, key: str) -> Row:
    target = {"paper_id": paper_id(key), "dirty_key": dirty.dirty_key(dirty.PAPER, key)}
    return {**record.keys._asdict(), "is_header": record.is_header, **target}


async def _refresh(transaction: Transaction, ids: list[str]) -> list[str]:
    """Returns the keys that the changed descriptions mark."""
    rows = await transaction.rows(QUERIES["read_records"], ids=ids)
    papers = {row["id"]: _describe(row) for row in rows if row["headers"] or row["variants"]}
    await transaction.rows(QUERIES["describe_papers"], papers=list(papers.values()))
    if unused := [row["id"] for row in rows if row["id"] not in papers]:
        await transaction.rows(QUERIES["delete_papers"], ids=unused)
    changed = (row["id"] for row in rows if row["document_ids"] != papers.get(row["id"], {}).get("document_ids", []))
    titles = [*(row["title"] for row in rows), *(paper["title"] for paper in papers.values() if paper["in_library"])]
    return [
        *dirty.dirty_keys(dirty.WORK, (each.removeprefix(PAPER_PREFIX) for each in changed)),
        *dirty.dirty_keys(LIBRARY_NAME, map(name_key, filter(None, titles))),
    ]


def _describe(row: Row) -> Row:
    fields = describe_library_paper(row["headers"]) if row["headers"] else describe_stub(row["variants"])
    return {"id": row["id"], **fields}


async def spread_change(transaction: Transaction, keys: list[str]) -> list[str]:
    """A change to a document affects its paper, and the names that the paper owns or is cited beside."""
    rows = await transaction.rows(QUERIES["read_dependents"], keys=keys)
    # A paper that is gone may have left edges between the entities that remain.
    return [*dirty.dirty_keys(dirty.RESULTS, map(paper_id, keys)), *_marks(rows)]


def _marks(rows: list[Row]) -> list[str]:
    return [dirty.dirty_key(row["kind"], row["key"]) for row in rows]
