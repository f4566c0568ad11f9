"""Merges of library entities: the user's edits, a model's verdicts, and the questions that ask for those."""

import asyncio
from collections.abc import Sequence
from typing import Literal

from citeloom_common.graph.store import Graph, Row, Transaction, queries_beside
from citeloom_common.llm.prompts import prompt_beside
from citeloom_common.records import dirty
from citeloom_common.records.evidence import read_changes
from citeloom_common.records.verdicts import Answers, VerdictKind, VerdictQuestion
from citeloom_domain.ids import digest
from citeloom_domain.research.edits import LIBRARY, SplitEntity
from citeloom_domain.resolution.library import EntityPair, LibraryConstraints, LibraryEntity, are_proven_apart
from citeloom_domain.resolution.merge_candidates import ASKED_TYPES, TypedName, find_merge_candidates
from citeloom_domain.text.names import ENTITY_PREFIX, entity_id, key_of_name_in

QUERIES = queries_beside(__file__)
VERDICT_KIND = "merge"
# These bound what one document can cost. The graph rules out many candidates, so more are read than asked about.
MAX_QUESTIONS, MAX_CANDIDATES = 24, 200
CONTEXT_CHARACTERS = 150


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


class MergeAnswers(Answers[Literal["same", "different", "unsure"]]):
    pass


MERGES = VerdictKind(
    VERDICT_KIND,
    prompt_beside(__file__, MergeAnswers, name="merges", tier="auxiliary", max_output_tokens=300),
    "pairs of names",
)


async def merge_questions(graph: Graph, source_id: str) -> list[VerdictQuestion]:
    """Whether a source's entities are others that the library has under a similar name."""
    own = _names(await graph.rows(QUERIES["read_own_names"], source_id=source_id, types=list(ASKED_TYPES)))
    library = _names(await graph.rows(QUERIES["read_library_names"], types=sorted({name.type for name in own})))
    candidates = (await asyncio.to_thread(find_merge_candidates, own, library))[:MAX_CANDIDATES]
    ids = sorted({entity_id(name.key) for pair in candidates for name in pair})
    contexts = {_key(row): row for row in await graph.rows(QUERIES["read_contexts"], ids=ids)}
    candidates = [pair for pair in candidates if all(name.key in contexts for name in pair)]
    entities = [(_entity(first, contexts), _entity(second, contexts)) for first, second in candidates]
    pairs = await with_evidence(graph, entities)
    split = await _split_names(graph)
    return [
        _question(names, pair, contexts)
        for names, pair in zip(candidates, pairs, strict=True)
        if not are_proven_apart(*pair) and all(split.isdisjoint(entity.name_keys) for entity in pair)
    ][:MAX_QUESTIONS]


def _key(row: Row) -> str:
    return str(row["id"]).removeprefix(ENTITY_PREFIX)


def _names(rows: list[Row]) -> list[TypedName]:
    """Leaves out the further senses of a name, which the name alone cannot identify."""
    return [TypedName(_key(row), row["name"], row["type"]) for row in rows if _key(row) == key_of_name_in(row["id"])]


def _entity(name: TypedName, contexts: dict[str, Row]) -> LibraryEntity:
    return LibraryEntity(name.key, tuple(sorted(contexts[name.key]["name_keys"])))


async def _split_names(graph: Graph) -> set[str]:
    changes = (await read_changes(graph, LIBRARY)).values()
    return {key for change in changes if isinstance(change, SplitEntity) for key, _ in change.names}


def _question(names: tuple[TypedName, TypedName], pair: EntityPair, contexts: dict[str, Row]) -> VerdictQuestion:
    first, second = pair
    return VerdictQuestion(
        key=digest(first.key, second.key),
        shown={"type": names[0].type, "names": [_shown(name, contexts[name.key]) for name in names]},
        draws_on=[contexts[name.key]["source_id"] for name in names],
        dirty_keys=dirty.dirty_keys(dirty.ALIASES, (*first.name_keys, *second.name_keys)),
        properties={
            "first_key": first.key,
            "first_names": list(first.name_keys),
            "second_key": second.key,
            "second_names": list(second.name_keys),
        },
    )


def _shown(name: TypedName, context: Row) -> Row:
    start = context["offset"]
    passage = context["text"][max(0, start - CONTEXT_CHARACTERS) : start + len(name.name) + CONTEXT_CHARACTERS]
    return {"name": name.name, "passage": passage}
