"""Sets that merge when they share a member."""

from collections.abc import Hashable, Iterable
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)


class Groups(Generic[T]):
    def __init__(self) -> None:
        self._groups: dict[T, set[T]] = {}

    def join(self, members: Iterable[T]) -> None:
        merged, *others = sorted(map(self.of, members), key=len, reverse=True) or [set()]
        for group in (group for group in others if group is not merged):
            merged |= group
            self._groups |= dict.fromkeys(group, merged)

    def of(self, member: T) -> set[T]:
        return self._groups.setdefault(member, {member})
