"""The things that a question can be about, and the words that name them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from pydantic import BaseModel

from citeloom_query_api.answering.answers import Kind
from citeloom_query_api.library.entities import Entity

LONGEST_COINED_WORDS = 2
LONGEST_HEAD_WORDS = 7
KINDS: dict[str | None, Kind] = {"Method": "method", "Dataset": "dataset", "Author": "person"}


class LibraryPaper(BaseModel):
    id: str
    title: str
    year: int | None
    first_author: str | None
    has_coauthors: bool
    document_id: str
    header_id: str | None
    # What it proposes or introduces, the chief one first.
    owns: list[Entity]

    @property
    def short_name(self) -> str:
        """As people call a paper: by the name that it coins, the start of its title, or its first author."""
        if self.owns and len(self.owns[0].name.split()) <= LONGEST_COINED_WORDS:
            return self.owns[0].name
        parts = self.title.split(": ")
        head = parts[0] if " " in parts[0] else ": ".join(parts[:2])
        is_long = len(head.split()) > LONGEST_HEAD_WORDS
        if not (is_long and self.first_author):
            return f"“{head}”"
        return self.first_author.split()[-1] + (" et al." if self.has_coauthors else "")

    @property
    def in_full(self) -> str:
        return f"“{self.title}” ({self.year})" if self.year else f"“{self.title}”"

    def __str__(self) -> str:
        return f"{self.short_name} ({self.year})" if self.year else self.short_name


class Subject(NamedTuple):
    id: str
    name: str
    kind: Kind
    # A paper stands for what it proposes, and a method or data set for the paper that it comes from.
    entity: Entity | None
    paper: LibraryPaper | None


def paper_subject(paper: LibraryPaper) -> Subject:
    return Subject(paper.id, paper.short_name, "paper", next(iter(paper.owns), None), paper)


def entity_subject(entity: Entity, papers: dict[str, LibraryPaper]) -> Subject:
    """A size of a method comes from the paper of that method."""
    akin = (paper for paper in papers.values() for own in paper.owns if own.family_key == entity.family_key)
    paper = papers.get(entity.paper_id) if entity.paper_id else next(akin, None)
    return Subject(entity.id, entity.name, KINDS[entity.type], entity, paper)


@dataclass
class Name:
    """Some words of a question that name something."""

    text: str
    start: int
    end: int
    meanings: list[Subject] = field(default_factory=list)
    # For a name with no meaning in the graph: whether some document has its words.
    is_in_text: bool = False

    @property
    def is_unknown(self) -> bool:
        return not (self.meanings or self.is_in_text)
