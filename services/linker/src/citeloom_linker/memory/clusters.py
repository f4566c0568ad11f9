"""Derives each thing's `root_id` from the pairs and from the user's own word, and moves the assertions that follow."""

from collections.abc import Iterable
from typing import NamedTuple

from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Row, Transaction
from citeloom_domain.grouping import Groups
from citeloom_domain.memory.spelling import spelling_of
from citeloom_linker.memory.slots import place_assertions

QUERIES = queries_beside(__file__)


class Member(NamedTuple):
    id: str
    name: str
    # Set by a merge or a split by hand. Names with one value are one thing, and names with two are two.
    given_group: str | None = None
    # The user merged others into it.
    leads_group: bool | None = None


def roots_of(members: Iterable[Member], same: Iterable[tuple[str, str]]) -> dict[str, str]:
    by_id = {each.id: each for each in members}
    groups: Groups[str] = Groups()
    for given in {each.given_group for each in by_id.values()} - {None}:
        groups.join(each.id for each in by_id.values() if each.given_group == given)
    for pair in sorted(map(sorted, same)):
        if len({by_id[each].given_group for one in pair for each in groups.of(one)} - {None}) <= 1:
            groups.join(pair)
    return {one: min((by_id[each] for each in groups.of(one)), key=_precedence).id for one in by_id}


def _precedence(member: Member) -> tuple[bool, int, int, str]:
    """The fullest name stands for the group, in its plainest form."""
    return not member.leads_group, -len(spelling_of(member.name).core), len(member.name), member.id


async def regroup(transaction: Transaction, ids: set[str]) -> list[str]:
    """For the whole groups that these things are in or are to join. Returns the keys of the slots that change."""
    rows = await _read_members(transaction, ids)
    members = [Member(*(row["member"][name] for name in Member._fields)) for row in rows.values()]
    roots = roots_of(members, ((one, other) for one, row in rows.items() for other in row["same_ids"]))
    shared = {root for one, root in roots.items() if one != root}
    wanted: list[Row] = [{"id": one, "root_id": root, "is_merged": root in shared} for one, root in roots.items()]
    changes = [each for each in wanted if not each.items() <= rows[each["id"]]["member"].items()]
    moved = await transaction.rows(QUERIES["set_roots"], rows=changes) if changes else []
    return await place_assertions(transaction, sorted({each for row in moved for each in row["assertion_ids"]}))


async def _read_members(transaction: Transaction, ids: set[str]) -> dict[str, Row]:
    members: dict[str, Row] = {}
    asked: set[str] = set()
    while ids := ids - asked:
        asked |= ids
        rows = await transaction.rows(QUERIES["read_members"], ids=sorted(ids))
        members |= {row["member"]["id"]: row for row in rows}
        ids = {each for row in rows for each in (row["member"]["root_id"], *row["same_ids"], *row["given_ids"])}
    return members
