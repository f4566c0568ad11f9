"""Citation markers, and looking up references by their label."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from citeloom_domain.parsed import Reference


class Marker(NamedTuple):
    start: int
    end: int
    # Indexes into the document's references.
    references: list[int]


class Labels:
    """Entries by label. Where each chapter has a list of its own, a label means the next entry that bears it."""

    def __init__(self, references: Sequence[Reference]) -> None:
        self._references = references
        self._entries: dict[str, list[int]] = defaultdict(list)
        for index, reference in enumerate(references):
            if reference.label:
                self._entries[_plain(reference.label)].append(index)

    def __bool__(self) -> bool:
        return bool(self._entries)

    def entry(self, label: str, position: int) -> int | None:
        entries = self._entries.get(_plain(label))
        if not entries:
            return None
        following = bisect_left(entries, position, key=lambda index: self._references[index].start)
        return entries[min(following, len(entries) - 1)]


def _plain(label: str) -> str:
    return "".join(label.split())
