"""The user's merges, splits and names, laid over what the rules chose."""

from collections.abc import Iterable

from citeloom_common.grouping import Groups
from citeloom_common.names import key_of_name_in
from citeloom_common.research.edits import Change, MergeEntities, RenameEntity, SplitEntity


class Overrides:
    def __init__(self, changes: Iterable[Change]) -> None:
        """Oldest first, so that a later edit wins."""
        self._splits: list[SplitEntity] = []
        self._merged: dict[str, str] = {}
        self._names: dict[str, str] = {}
        groups: Groups[str] = Groups()
        for change in changes:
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

    def entity_for(self, chosen: str, name_key: str, source_id: str | None, *, is_only_meaning: bool) -> str:
        """A merge still holds when a newly found long form gives its entity another key."""
        for split in self._splits:
            if name_key in split.name_keys and (not split.source_ids or source_id in split.source_ids):
                return self._merged.get(split.key, split.key)
        by_name = self._merged.get(name_key) if is_only_meaning else None
        return self._merged.get(chosen) or by_name or chosen

    def name_for(self, key: str, name_keys: Iterable[str]) -> str | None:
        """Likewise for a name, unless the entity is one of several that are spelt alike."""
        earlier = sorted(name_keys) if key == key_of_name_in(key) else []
        return next((self._names[each] for each in (key, *earlier) if each in self._names), None)
