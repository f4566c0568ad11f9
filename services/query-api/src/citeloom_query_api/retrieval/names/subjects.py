"""What a name can mean in the library: a method, a dataset, an author or a paper."""

from typing import Literal, NamedTuple

from pydantic import BaseModel

from citeloom_query_api.library.entities import Entity
from citeloom_query_api.retrieval.names.finder import Name

LONGEST_COINED_WORDS = 2
LONGEST_HEAD_WORDS = 7
SubjectKind = Literal["method", "dataset", "paper", "person"]
KINDS: dict[str | None, SubjectKind] = {"Method": "method", "Dataset": "dataset", "Author": "person"}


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
    kind: SubjectKind
    # A paper stands for what it proposes, and a method or dataset for the paper that it comes from.
    entity: Entity | None
    paper: LibraryPaper | None


LibraryName = Name[Subject]


def paper_subject(paper: LibraryPaper) -> Subject:
    return Subject(paper.id, paper.short_name, "paper", next(iter(paper.owns), None), paper)


def entity_subject(entity: Entity, papers: dict[str, LibraryPaper]) -> Subject:
    """A size of a method, such as Quillnet-large, has the paper of that method."""
    akin = (paper for paper in papers.values() for own in paper.owns if own.family_key == entity.family_key)
    paper = papers.get(entity.paper_id) if entity.paper_id else next(akin, None)
    return Subject(entity.id, entity.name, KINDS[entity.type], entity, paper)
