"""Brings the papers of some keys into line with the headers and references that name them."""

from collections import defaultdict

from citeloom_common.evidence import dirty_key
from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Row, Transaction
from citeloom_common.paper_keys import PAPER_KEYS, PaperKeys, paper_id
from citeloom_linker.entities.linking import relink_names
from citeloom_linker.papers.describing import describe_library_paper, describe_stub
from citeloom_linker.papers.identity import Naming, choose_papers

QUERIES = queries_beside(__file__)


async def relink_papers(transaction: Transaction, keys: list[str]) -> None:
    current = await _read_connected(transaction, keys)
    chosen = choose_papers(current.keys())
    moves = [_move(naming, key) for naming, key in chosen.items() if current[naming] != {paper_id(key)}]
    citing = (await transaction.one(QUERIES["move_records"], moves=moves))["citing_keys"]
    touched = {*map(paper_id, [*keys, *chosen.values()]), *(each for ids in current.values() for each in ids if each)}
    await _refresh(transaction, sorted(touched))
    await transaction.rows(QUERIES["link_citations"], ids=sorted(map(paper_id, {*keys, *citing})))


async def _read_connected(transaction: Transaction, keys: list[str]) -> dict[Naming, set[str | None]]:
    """The namings that these keys reach, through the other keys of each, with the papers that they point at now."""
    current: dict[Naming, set[str | None]] = defaultdict(set)
    seen: set[str] = set()
    pending = set(keys)
    while pending:
        seen |= pending
        for row in await transaction.rows(QUERIES["read_namings"], keys=sorted(pending)):
            current[Naming(PaperKeys(*row["keys"]), row["is_header"])].add(row["paper_id"])
        pending = {key for naming in current for key in naming.keys.present()} - seen
    return current


def _move(naming: Naming, key: str) -> Row:
    target = {"paper_id": paper_id(key), "dirty_key": dirty_key(PAPER_KEYS, key)}
    return {**naming.keys._asdict(), "is_header": naming.is_header, **target}


async def _refresh(transaction: Transaction, ids: list[str]) -> None:
    papers, unused = [], []
    author_keys: set[str] = set()
    for row in await transaction.rows(QUERIES["read_records"], ids=ids):
        if row["headers"]:
            papers.append({"id": row["id"], **describe_library_paper(row["headers"])})
            author_keys.update(key for header in row["headers"] for key in header["author_keys"])
        elif row["readings"]:
            papers.append({"id": row["id"], **describe_stub(row["readings"])})
        else:
            unused.append(row["id"])
    await transaction.rows(QUERIES["describe_papers"], papers=papers)
    if unused:
        await transaction.rows(QUERIES["delete_papers"], ids=unused)
    if author_keys:
        # The names' own keys may come in a later batch, and the edges need their entities now.
        await relink_names(transaction, sorted(author_keys))
    await transaction.rows(QUERIES["link_authors"], ids=[paper["id"] for paper in papers])
