"""The types that the finders share."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Kind = Literal["person", "organisation", "place", "event", "name", "topic"]


@dataclass(frozen=True)
class NameCandidate:
    """Something that a finder takes for a name. `origin` is the rule or model that found it."""

    name: str
    kind: Kind
    origin: str
    # What the source says that an abbreviation stands for.
    expansion: str | None = None


class Occurrence(NamedTuple):
    passage: int
    start: int
    end: int


@dataclass
class Mention:
    """One source's use of one name."""

    candidate: NameCandidate
    occurrences: list[Occurrence] = field(default_factory=list)
