"""The library's policy: the user's edits and a model's verdicts, applied to the entities that `senses` chose.

A member is an entity's key. A model's "same" is a match, a merge is a must-link, and a split moves some mentions to a
key of their own, about which no model is asked.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from citeloom_domain.grouping import Groups
from citeloom_domain.research.edits import Change, EntityChange, MergeEntities, RenameEntity, SplitEntity
from citeloom_domain.resolution.clusters import Policy, UserConstraints, resolve
from citeloom_domain.text.names import key_of_name_in, name_key


class LibraryEntity(NamedTuple):
    """An entity as the rules made it, with the evidence that can prove it distinct from another."""

    key: str
    name_keys: tuple[str, ...] = ()
    # Whether a paper proposes or introduces it.
    is_owned: bool = False
    # The sources that have results for it.
    measured_in: frozenset[str] = frozenset()


EntityPair = tuple[LibraryEntity, LibraryEntity]


def are_proven_apart(first: LibraryEntity, second: LibraryEntity) -> bool:
    """Each is offered as new, or one source has results for both."""
    return (first.is_owned and second.is_owned) or not first.measured_in.isdisjoint(second.measured_in)


LIBRARY_POLICY = Policy[LibraryEntity](precedence=lambda entity: not entity.is_owned, cannot_link=are_proven_apart)


class LibraryConstraints:
    def __init__(self, changes: Iterable[Change], judged_same: Sequence[EntityPair] = ()) -> None:
        """`changes` are oldest first, so that a later edit wins."""
        self._splits: list[SplitEntity] = []
        # For each key that the user has merged, the key that stays.
        self._merged: dict[str, str] = {}
        self._given_names: dict[str, str] = {}
        self._held: dict[str, set[str]] = defaultdict(set)
        self._apply_edits(changes)

        self._judged_names: Groups[str] = Groups()
        for first, second in judged_same:
            self._judged_names.join((*first.name_keys, *second.name_keys))

        # A renamed entity is a group by itself, so that no verdict takes its key or joins it to another edited one.
        groups = {key: key for key in self._given_names} | self._merged
        members = {key: LibraryEntity(key) for key in groups}
        members |= {entity.key: entity for pair in sorted(judged_same) for entity in pair}
        matches = ((first.key, second.key) for first, second in judged_same)
        self._roots = resolve(LIBRARY_POLICY, members, matches, UserConstraints(groups, set(groups.values())))
        names = (key for entity in members.values() for key in entity.name_keys)
        self._constrained_keys = {*members, *names, *map(name_key, self._given_names.values())}

    def _apply_edits(self, changes: Iterable[Change]) -> None:
        merged: Groups[str] = Groups()
        for change in changes:
            for owner_key, key in change.held.items() if isinstance(change, EntityChange) else ():
                self._held[owner_key].add(key)
            if isinstance(change, SplitEntity):
                self._splits.insert(0, change)
            elif isinstance(change, MergeEntities):
                merged.join(change.keys)
                self._merged |= dict.fromkeys(merged.of(change.keys[0]), change.keys[0])
            elif isinstance(change, RenameEntity):
                self._given_names[change.key] = change.name

    @property
    def split_sources(self) -> list[str]:
        """The sources that a split names, whose mentions cannot be counted together with the others."""
        return sorted({source for split in self._splits for source in split.source_ids})

    def affect(self, keys: set[str], source_ids: set[str]) -> bool:
        """Whether an edit or a verdict concerns any of these names or entities, or a split any of these sources."""
        return not (keys.isdisjoint(self._constrained_keys) and source_ids.isdisjoint(self.split_sources))

    def with_judged_names(self, name_keys: list[str]) -> list[str]:
        """Adds the names that verdicts match with these. New evidence on one can undo the merge, and so move both."""
        others = sorted(each for key in name_keys for each in self._judged_names.of(key))
        return list(dict.fromkeys([*name_keys, *others]))

    def held_key(self, owner_key: str, name: tuple[str, str]) -> str | None:
        """The key that a paper's own entity had when the user edited it."""
        return min((key for key in self._held.get(owner_key, ()) if key_of_name_in(key) in name), default=None)

    def root_of(self, key: str) -> str:
        return self._roots.get(key, key)

    def is_merged_into(self, key: str) -> bool:
        return self._merged.get(key) == key

    def entity_for(self, sense: str, name: tuple[str, str], source_id: str | None, *, is_only_sense: bool) -> str:
        """The final key for mentions to which the rules gave `sense`. `name` is their name's key and long form's."""
        for split in self._splits:
            if name in split.names and (not split.source_ids or source_id in split.source_ids):
                return self.root_of(split.key)
        root = self.root_of(sense)
        # A long form that is found after a merge gives the entity another key, and the merge must still hold.
        if is_only_sense and root not in self._merged:
            return self._merged.get(name[0], root)
        return root

    def given_name(self, key: str, name_keys: Iterable[str]) -> str | None:
        """A rename also outlasts a change of key, unless the entity is one of several senses of its name."""
        earlier = sorted(name_keys) if key == key_of_name_in(key) and not self.is_merged_into(key) else []
        return next((self._given_names[each] for each in (key, *earlier) if each in self._given_names), None)
