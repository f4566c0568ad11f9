"""The user's merges, splits and names, laid over what the rules chose."""

from collections import defaultdict
from collections.abc import Iterable

from citeloom_domain.grouping import Groups
from citeloom_domain.research.edits import Change, EntityChange, MergeEntities, RenameEntity, SplitEntity
from citeloom_domain.text.names import key_of_name_in, name_key


class Overrides:
    def __init__(self, changes: Iterable[Change]) -> None:
        """Oldest first, so that a later edit wins."""
        self._splits: list[SplitEntity] = []
        self._merged: dict[str, str] = {}
        self._names: dict[str, str] = {}
        self._held: dict[str, set[str]] = defaultdict(set)
        groups: Groups[str] = Groups()
        for change in changes:
            for owner_key, key in change.held.items() if isinstance(change, EntityChange) else ():
                self._held[owner_key].add(key)
            if isinstance(change, SplitEntity):
                self._splits.insert(0, change)
            elif isinstance(change, MergeEntities):
                groups.join(change.keys)
                self._merged |= dict.fromkeys(groups.of(change.keys[0]), change.keys[0])
            elif isinstance(change, RenameEntity):
                self._names[change.key] = change.name

    @property
    def pinned_sources(self) -> list[str]:
        """Those whose mentions must be looked at apart from the others."""
        return sorted({source for split in self._splits for source in split.source_ids})

    @property
    def edited_keys(self) -> set[str]:
        """Those of the entities that have been merged or renamed."""
        return {*self._merged, *self._names}

    @property
    def given_keys(self) -> set[str]:
        """Those of the names that the user has given."""
        return set(map(name_key, self._names.values()))

    def held_key(self, owner_key: str, name: tuple[str, str]) -> str | None:
        return min((key for key in self._held.get(owner_key, ()) if key_of_name_in(key) in name), default=None)

    def merged_key(self, key: str) -> str:
        return self._merged.get(key, key)

    def is_merged_into(self, key: str) -> bool:
        return self._merged.get(key) == key

    def entity_for(self, chosen: str, name: tuple[str, str], source_id: str | None, *, is_only_meaning: bool) -> str:
        """A merge still holds when a newly found long form gives its entity another key."""
        for split in self._splits:
            if name in split.names and (not split.source_ids or source_id in split.source_ids):
                return self.merged_key(split.key)
        by_name = self._merged.get(name[0]) if is_only_meaning else None
        return self._merged.get(chosen) or by_name or chosen

    def name_for(self, key: str, name_keys: Iterable[str]) -> str | None:
        """Likewise for a name, unless the entity is one of several that are spelt alike."""
        earlier = sorted(name_keys) if key == key_of_name_in(key) and not self.is_merged_into(key) else []
        return next((self._names[each] for each in (key, *earlier) if each in self._names), None)
