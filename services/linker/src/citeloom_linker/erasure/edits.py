"""Removes from the library's edits the names that only an erased document had, and deletes edits left with no effect.

It runs before the document's evidence is deleted, since that evidence shows which names were its own.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from citeloom_common.graph.store import Row, Transaction, queries_beside
from citeloom_common.records import dirty
from citeloom_domain.research import edits
from citeloom_domain.research.paper_keys import paper_id
from citeloom_domain.resolution.library import LibraryConstraints
from citeloom_domain.text.names import entity_id, key_of_name_in, name_key

QUERIES = queries_beside(__file__)
T = TypeVar("T")


class WrittenName(NamedTuple):
    name: str
    name_key: str
    expansion_key: str
    is_erased: bool


WrittenNames = Mapping[str, list[WrittenName]]


class Pruned(NamedTuple):
    change: edits.Change
    # The fields of its request that are replaced.
    request: Row


async def prune_edits(transaction: Transaction, source_id: str) -> None:
    await dirty.lock_library(transaction)
    stored = [row["edit"] for row in await transaction.rows(QUERIES["read_library_edits"], scope=edits.LIBRARY)]
    if not stored:
        return
    changes = [edits.CHANGE.validate_json(each["change_json"]) for each in stored]
    paper_keys = sorted({key for each in changes if isinstance(each, edits.MergePapers) for key in each.keys})
    erased_papers = (await transaction.one(QUERIES["find_erased_papers"], keys=paper_keys))["keys"]
    by_key = await _spellings_of_keys(transaction, changes)
    pruner = Pruner(by_key, await _spellings_of_names(transaction, changes), set(erased_papers))
    rows, marks = [], []
    for edit, change in zip(stored, changes, strict=True):
        request = json.loads(edit["request_json"])
        pruned = pruner.prune(change, request)
        if pruned is None or pruned.change != change or pruned.request:
            rows.append(_row(edit, pruned, request, pruner.erased_keys))
            marks += [*edit["dirty_keys"], *pruner.names_of(change)]
    await transaction.rows(QUERIES["rewrite_edits"], rows=rows)
    await dirty.mark_dirty(transaction, source_id, marks)


def _entity_keys(change: edits.Change) -> list[str]:
    if isinstance(change, edits.MergeEntities):
        return change.keys
    return [change.key] if isinstance(change, edits.SplitEntity | edits.RenameEntity) else []


async def _spellings_of_keys(transaction: Transaction, changes: Sequence[edits.Change]) -> WrittenNames:
    """For each key in an edit, those of the entity that it is or has been merged into."""
    constraints = LibraryConstraints(changes)
    roots = {key: constraints.root_of(key) for change in changes for key in _entity_keys(change)}
    wanted = [{"key": key, "id": entity_id(key), "name_key": key_of_name_in(key)} for key in set(roots.values())]
    by_root = await _read_spellings(transaction, wanted)
    return {key: by_root[root] for key, root in roots.items()}


async def _spellings_of_names(transaction: Transaction, changes: Sequence[edits.Change]) -> WrittenNames:
    """For each name in an edit, those of all its mentions, whichever entity they mean."""
    keys = {key for each in changes if isinstance(each, edits.SplitEntity) for key, _ in each.names}
    keys |= {key_of_name_in(key) for each in changes for key in _entity_keys(each)}
    return await _read_spellings(transaction, [{"key": key, "id": "", "name_key": key} for key in keys])


async def _read_spellings(transaction: Transaction, wanted: list[Row]) -> WrittenNames:
    found = defaultdict(list)
    for row in await transaction.rows(QUERIES["read_spellings"], entities=wanted):
        found[row["key"]].append(WrittenName(*(row[name] for name in WrittenName._fields)))
    return found


def _row(edit: Row, pruned: Pruned | None, request: Row, erased_keys: set[str]) -> Row:
    if pruned is None:
        return {"id": edit["id"], "change_json": None}
    return {
        "id": edit["id"],
        "change_json": edits.change_json(pruned.change),
        "request_json": json.dumps(request | pruned.request),
        "dirty_keys": [key for key in edit["dirty_keys"] if key.partition(":")[2] not in erased_keys],
    }


class Pruner:
    """Takes the edits oldest first."""

    def __init__(self, spellings: WrittenNames, by_name: WrittenNames, erased_papers: set[str]) -> None:
        self._spellings = spellings
        self._by_name = by_name
        self._erased = {
            key for key, own in spellings.items() if _is_erased(key, own, by_name.get(key_of_name_in(key), []))
        }
        self._erased_papers = erased_papers
        # For an erased key that has been merged, the key that later edits of the merged entity pass to.
        self._heirs: dict[str, str] = {}
        written = [each for own in (*spellings.values(), *by_name.values()) for each in own]
        self.erased_keys = self._erased | erased_papers | _only_erased(written, lambda each: each.name_key)

    def names_of(self, change: edits.Change) -> list[str]:
        """The dirty keys of all the names that an edit affects."""
        return dirty.dirty_keys(dirty.NAME, (s.name_key for key in _entity_keys(change) for s in self._spellings[key]))

    def prune(self, change: edits.Change, request: Row) -> Pruned | None:
        match change:
            case edits.MergeEntities():
                return self._merge(change)
            case edits.RenameEntity():
                return self._rename(change)
            case edits.SplitEntity():
                return self._split(change, request)
            case edits.MergePapers() if self._erased_papers.intersection(change.keys):
                keys = [key for key in change.keys if key not in self._erased_papers]
                return Pruned(edits.MergePapers(keys=keys), {"ids": [*map(paper_id, keys)]}) if len(keys) > 1 else None
        return Pruned(change, {})

    def _left(self, key: str) -> str | None:
        return self._heirs.get(key) if key in self._erased else key

    def _held(self, change: edits.EntityChange) -> dict[str, str]:
        return {owner_key: key for owner_key, key in change.held.items() if key not in self._erased}

    def _merge(self, change: edits.MergeEntities) -> Pruned | None:
        keys = list(dict.fromkeys(filter(None, map(self._left, change.keys))))
        if keys == change.keys:
            return Pruned(change, {})
        if keys:
            self._heirs |= dict.fromkeys(self._erased.intersection(change.keys), keys[0])
        merge = edits.MergeEntities(keys=keys, held=self._held(change))
        return Pruned(merge, {"ids": [*map(entity_id, keys)]}) if len(keys) > 1 else None

    def _rename(self, change: edits.RenameEntity) -> Pruned | None:
        key = self._left(change.key)
        if key is None:
            return None
        if key == change.key:
            return Pruned(change, {})
        return Pruned(edits.RenameEntity(key=key, name=change.name, held=self._held(change)), {"id": entity_id(key)})

    def _split(self, change: edits.SplitEntity, request: Row) -> Pruned | None:
        """While other sources have its names, a split keeps its source ids, and so applies to one added again."""
        written = [each for key, _ in change.names for each in self._by_name[key]]
        gone = _only_erased(written, lambda each: (each.name_key, each.expansion_key))
        unwritten = _only_erased(written, lambda each: name_key(each.name))
        names, asked = [each for each in change.names if each not in gone], request.get("names", [])
        spelt = [each for each in asked if name_key(each) not in unwritten]
        if not names or (asked and not spelt):
            return None
        return Pruned(change.model_copy(update={"names": names}), {} if spelt == asked else {"names": spelt})


def _only_erased(spellings: Sequence[WrittenName], key: Callable[[WrittenName], T]) -> set[T]:
    return set(map(key, spellings)) - {key(each) for each in spellings if not each.is_erased}


def _is_erased(key: str, spellings: list[WrittenName], of_its_name: list[WrittenName]) -> bool:
    """Whether only erased documents have this part of an entity, under its name or an abbreviation of that.

    A later split may have taken the name from the entity, and then the name alone decides.
    """
    names = {each.name_key for each in spellings if key_of_name_in(key) in (each.name_key, each.expansion_key)}
    own = [each for each in spellings if each.name_key in names] or of_its_name or spellings
    return bool(own) and all(each.is_erased for each in own)
