"""Putting items together: by a key, in runs, in batches of one size, or in sets that merge when they share a member."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Generic, TypeVar

T = TypeVar("T")
Key = TypeVar("Key", bound=Hashable)
Member = TypeVar("Member", bound=Hashable)


class Groups(Generic[Member]):
    def __init__(self) -> None:
        self._groups: dict[Member, set[Member]] = {}

    def join(self, members: Iterable[Member]) -> None:
        merged, *others = sorted(map(self.of, members), key=len, reverse=True) or [set()]
        for group in (group for group in others if group is not merged):
            merged |= group
            self._groups |= dict.fromkeys(group, merged)

    def of(self, member: Member) -> set[Member]:
        return self._groups.setdefault(member, {member})


def batches(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    for start in range(0, len(items), size):
        yield items[start : start + size]


def distinct_by(items: Iterable[T], key: Callable[[T], Hashable]) -> list[T]:
    """The first item with each key."""
    first: dict[Hashable, T] = {}
    for item in items:
        first.setdefault(key(item), item)
    return list(first.values())


def grouped_by(items: Iterable[T], key: Callable[[T], Key]) -> defaultdict[Key, list[T]]:
    """The items with each key, in their order. A key that no item has gives an empty list."""
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups


def runs(items: Iterable[T], continues: Callable[[list[T], T], bool]) -> list[list[T]]:
    """Cuts the items before each one that does not continue the run so far."""
    found: list[list[T]] = []
    for item in items:
        if found and continues(found[-1], item):
            found[-1].append(item)
        else:
            found.append([item])
    return found
