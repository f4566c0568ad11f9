"""What the linker knows of a name when it decides which things it stands for."""

from typing import NamedTuple


class Owned(NamedTuple):
    """A method or data set that a paper offers as new."""

    name: str
    type: str
    entity_key: str


class Source(NamedTuple):
    """A paper that owns a name, or is cited beside one."""

    id: str
    date: str = ""
    # The chief one comes first.
    owns: tuple[Owned, ...] = ()
    cites: frozenset[str] = frozenset()


class Use(NamedTuple):
    """All the mentions of one name that are alike in what could tell its meanings apart."""

    name: str = ""
    expansion_key: str | None = None
    expansion: str | None = None
    type: str | None = None
    # The paper that offers the name as new, if these are its own mentions; or else the one cited beside them.
    owner: Source | None = None
    cited: Source | None = None
    sources: int = 1
    # For an owner whose entity the user has edited, the key that it had then.
    held_key: str | None = None

    @property
    def paper_id(self) -> str | None:
        paper = self.owner or self.cited
        return paper.id if paper else None
