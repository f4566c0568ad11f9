"""Links episodes and assertions to the names that they use. Each name of each owner is one `Thing` node."""

from collections.abc import Iterator
from typing import NamedTuple, get_args

from pydantic import TypeAdapter

from citeloom_common.graph.store import Row, Transaction, queries_beside
from citeloom_common.records import dirty
from citeloom_domain.ids import digest
from citeloom_domain.memory.assertions import Assertion, EntityKind, Name, corrected, holds_one_value
from citeloom_domain.memory.keys import memory_entity_id
from citeloom_domain.memory.markers import has_mask
from citeloom_domain.resolution.blocking import index_keys
from citeloom_domain.resolution.memory import SOLE
from citeloom_domain.text.names import name_key, plain_name
from citeloom_linker.memory.clusters import place_assertions
from citeloom_linker.memory.embeddings import WORDING

QUERIES = queries_beside(__file__)
NAMES = TypeAdapter(list[Name])
# Where texts give one name several kinds, the earliest in this order wins.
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


async def link_sources(transaction: Transaction, ids: list[str]) -> list[str]:
    """Takes the ids of episodes, and of documents that have assertions."""
    sources = await transaction.rows(QUERIES["read_sources"], ids=ids)
    assertion_ids = [each for source in sources for each in source["assertion_ids"]]
    now, later = assertion_ids[:ASSERTIONS_PER_TRANSACTION], assertion_ids[ASSERTIONS_PER_TRANSACTION:]
    links = [link for source in sources for link in _episode_links(source) if _is_kept(link, source)]
    links = [link for link in links if not has_mask(link.name)]
    reworded = (each["id"] for each in sources if _has_fact_vectors(each))
    marked = await _replace_links(transaction, ids, links, now)
    return [*marked, *dirty.dirty_keys(WORDING, reworded), *dirty.dirty_keys(ASSERTION, later)]


async def link_assertions(transaction: Transaction, ids: list[str]) -> list[str]:
    return await _replace_links(transaction, [], [], ids)


async def _replace_links(
    transaction: Transaction, source_ids: list[str], source_links: list[Link], assertion_ids: list[str]
) -> list[str]:
    assertions = await transaction.rows(QUERIES["read_linked_assertions"], ids=assertion_ids) if assertion_ids else []
    links = source_links + [link for row in assertions for link in _assertion_links(row) if _is_kept(link, row)]
    names = {row["id"]: row for row in sorted(map(_name_row, links), key=lambda row: (row["rank"], row["name"]))[::-1]}
    edges = [link._asdict() | {"thing_id": memory_entity_id(link.user, link.name)} for link in links]
    row = await transaction.one(
        QUERIES["replace_links"], start_ids=[*source_ids, *assertion_ids], names=list(names.values()), links=edges
    )
    # Matching uses speakers and neighbours, so a change to either marks the name dirty.
    involved = [edge["thing_id"] for edge in edges if edge["type"] in ("SPOKEN_BY", "REFERS_TO")]
    marks = dirty.dirty_keys(dirty.MEMORY_ENTITY, (*row["name_ids"], *involved))
    return [*marks, *await place_assertions(transaction, assertion_ids)]


def _has_fact_vectors(source: Row) -> bool:
    """Whether it has or needs them. Prose needs none unless parts are withheld, since its own words are indexed."""
    is_indexed = source["kind"] == "text" and not source["has_blanks"]
    return source["is_episode"] and not is_indexed and bool(source["assertion_ids"] or source["has_vectors"])


def _episode_links(source: Row) -> Iterator[Link]:
    if source["is_episode"]:
        start, user = source["id"], source["user"]
        if source["voice"]:
            yield Link(start, "SPOKEN_BY", user, source["voice"], "person", {})
        if source["title"]:
            yield Link(start, "ABOUT", user, source["title"], "thing", {})
        for name in NAMES.validate_json(source["names_json"]):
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
    """The user may have deleted an entity that this source names."""
    return bool(plain_name(link.name)) and memory_entity_id(link.user, link.name) not in start["forgotten_ids"]


def _name_row(link: Link) -> Row:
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
