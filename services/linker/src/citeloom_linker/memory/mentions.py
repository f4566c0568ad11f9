"""Links episodes and assertions to the things that they name. There is one node for each name of each user."""

from collections.abc import Iterator
from typing import NamedTuple, get_args

from pydantic import TypeAdapter

from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Row, Transaction
from citeloom_common.records import dirty
from citeloom_domain.ids import digest
from citeloom_domain.memory.assertions import Assertion, EntityKind, Name, holds_one_value
from citeloom_domain.memory.corrections import corrected
from citeloom_domain.memory.keys import memory_entity_id
from citeloom_domain.memory.markers import has_mask
from citeloom_domain.resolution.blocking import index_keys
from citeloom_domain.resolution.memory import SOLE
from citeloom_domain.text.names import name_key, plain_name
from citeloom_linker.memory.fact_vectors import WORDING
from citeloom_linker.memory.slots import place_assertions

QUERIES = queries_beside(__file__)
NAMES = TypeAdapter(list[Name])
# Of the kinds that texts give one name, the earliest here stands.
KINDS_IN_ORDER = get_args(EntityKind)
LONGEST_NAME = 300
# A dirty key's kind: the id of an assertion that did not fit into its source's transaction.
ASSERTION = "assertion"
ASSERTIONS_PER_TRANSACTION = 1000


class Link(NamedTuple):
    start_id: str
    type: str
    user: str
    name: str
    kind: EntityKind
    properties: Row


async def link_tellers(transaction: Transaction, ids: list[str]) -> list[str]:
    """Takes the ids of episodes, and of documents that have assertions."""
    tellers = await transaction.rows(QUERIES["read_tellers"], ids=ids)
    assertion_ids = [each for teller in tellers for each in teller["assertion_ids"]]
    now, later = assertion_ids[:ASSERTIONS_PER_TRANSACTION], assertion_ids[ASSERTIONS_PER_TRANSACTION:]
    links = [link for teller in tellers for link in _episode_links(teller) if _is_kept(link, teller)]
    links = [link for link in links if not has_mask(link.name)]
    reworded = (each["id"] for each in tellers if _has_fact_vectors(each))
    marked = await _replace_links(transaction, ids, links, now)
    return [*marked, *dirty.dirty_keys(WORDING, reworded), *dirty.dirty_keys(ASSERTION, later)]


async def link_assertions(transaction: Transaction, ids: list[str]) -> list[str]:
    return await _replace_links(transaction, [], [], ids)


async def _replace_links(
    transaction: Transaction, teller_ids: list[str], teller_links: list[Link], assertion_ids: list[str]
) -> list[str]:
    assertions = await transaction.rows(QUERIES["read_linked_assertions"], ids=assertion_ids) if assertion_ids else []
    links = teller_links + [link for row in assertions for link in _assertion_links(row) if _is_kept(link, row)]
    things = {row["id"]: row for row in sorted(map(_thing, links), key=lambda row: (row["rank"], row["name"]))[::-1]}
    edges = [link._asdict() | {"thing_id": memory_entity_id(link.user, link.name)} for link in links]
    row = await transaction.one(
        QUERIES["replace_links"], start_ids=[*teller_ids, *assertion_ids], things=list(things.values()), links=edges
    )
    # To speak, or to gain a neighbour, bears on what a name is merged with.
    involved = [edge["thing_id"] for edge in edges if edge["type"] in ("SPOKEN_BY", "REFERS_TO")]
    thing_keys = dirty.dirty_keys(dirty.MEMORY_ENTITY, (*row["thing_ids"], *involved))
    return [*thing_keys, *await place_assertions(transaction, assertion_ids)]


def _has_fact_vectors(teller: Row) -> bool:
    """Or should have. Prose states its facts in nearly their own words, and those are indexed unless withheld."""
    is_indexed = teller["kind"] == "text" and not teller["has_blanks"]
    return teller["is_episode"] and not is_indexed and bool(teller["assertion_ids"] or teller["has_vectors"])


def _episode_links(teller: Row) -> Iterator[Link]:
    if teller["is_episode"]:
        start, user = teller["id"], teller["user"]
        if teller["voice"]:
            yield Link(start, "SPOKEN_BY", user, teller["voice"], "person", {})
        if teller["title"]:
            yield Link(start, "ABOUT", user, teller["title"], "thing", {})
        for name in NAMES.validate_json(teller["names_json"]):
            yield Link(start, "MENTIONS", user, name.name, name.kind, {"start": name.start, "end": name.end})


def _assertion_links(row: Row) -> Iterator[Link]:
    assertion, _ = corrected(row["assertion_json"], row["correction_json"])
    parts = (("subject", assertion.subject, assertion.subject_kind), ("value", assertion.value, assertion.value_kind))
    for role, text, kind in parts:
        if kind:
            properties = {"role": role, "context": _context(assertion, role)}
            yield Link(row["id"], "REFERS_TO", row["user"], text, kind, properties)


def _context(assertion: Assertion, role: str) -> str:
    """The relation, and the name at its other end. It takes no merge into account, so no merge can prove itself."""
    if role == "subject":
        return digest(role, assertion.predicate, name_key(assertion.value))
    mark = SOLE if holds_one_value(assertion.predicate) else ""
    return mark + digest(role, assertion.predicate, name_key(assertion.subject))


def _is_kept(link: Link, start: Row) -> bool:
    """The user may have deleted a thing that this source names."""
    return bool(plain_name(link.name)) and memory_entity_id(link.user, link.name) not in start["forgotten_ids"]


def _thing(link: Link) -> Row:
    node_id = memory_entity_id(link.user, link.name)
    return {
        "id": node_id,
        "user_key": link.user,
        "name": link.name[:LONGEST_NAME],
        "name_key": name_key(link.name),
        "kind": link.kind,
        "rank": KINDS_IN_ORDER.index(link.kind),
        "dirty_key": dirty.dirty_key(dirty.MEMORY_ENTITY, node_id),
        **index_keys(link.user, link.name[:LONGEST_NAME]),
    }
