"""The name finder. An index proposes the spans of a text that it knows, and the finder chooses among them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Generic, Protocol, TypeVar

Meaning = TypeVar("Meaning")


@dataclass
class Name(Generic[Meaning]):
    """Some words of a text, and each entity or paper that they may mean."""

    text: str
    start: int
    end: int
    meanings: list[Meaning] = field(default_factory=list)
    # Whether it hides the shorter names that it overlaps.
    is_exclusive: bool = True
    # For a name with no meaning in the graph: whether some document has its words.
    is_in_text: bool = False

    @property
    def is_unknown(self) -> bool:
        return not (self.meanings or self.is_in_text)


class NameIndex(Protocol[Meaning]):
    """The library's or a user's. Each spells names as its own keys are stored, and judges what looks like one."""

    async def look_up(self, texts: Sequence[str]) -> list[list[Name[Meaning]]]:
        """The names that each text may have. They may overlap."""


async def find_names(index: NameIndex[Meaning], *texts: str) -> list[list[Name[Meaning]]]:
    """For each text, its names in order."""
    return [longest_names(proposed) for proposed in await index.look_up(texts)]


def longest_names(proposed: Sequence[Name[Meaning]]) -> list[Name[Meaning]]:
    """Of two that overlap and are equally long, the one proposed first stands."""
    kept: list[Name[Meaning]] = []
    for name in sorted(proposed, key=lambda name: name.start - name.end):
        if not any(other.is_exclusive and name.start < other.end and other.start < name.end for other in kept):
            kept.append(name)
    return sorted(kept, key=lambda name: name.start)
