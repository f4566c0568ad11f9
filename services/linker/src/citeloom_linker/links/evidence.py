"""One paper's evidence, with its names and references resolved."""

from typing import Any, NamedTuple

from pydantic import BaseModel, Json

from citeloom_common.graph.store import Row
from citeloom_domain.research.ontology import CitationIntent


class Edge(NamedTuple):
    start: str
    type: str
    end: str
    properties: Row | None = None


class ResolvedMention(BaseModel):
    """A mention that has a research type."""

    id: str
    name: str
    type: str
    entity_id: str
    roles: list[str] = []
    # The library paper that offers it as new, or else the paper that is cited beside it.
    paper_id: str | None = None
    parents: Json[list[dict[str, Any]]] = []


class CitingSentence(BaseModel):
    id: str
    intent: CitationIntent
    confidence: float
    origin: str


class ResolvedReference(BaseModel):
    """`amends` is set for the paper that an erratum's title names."""

    paper_id: str
    in_library: bool = False
    amends: bool = False
    sentences: list[CitingSentence] = []


class PaperEvidence(BaseModel):
    """The names are those of the paper's main version, and the references those of all versions."""

    id: str
    year: int | None = None
    is_erratum: bool = False
    author_mention_ids: list[str] = []
    institution_mention_ids: Json[list[list[str]]] = []
    venue_mention_id: str | None = None
    names: list[ResolvedMention] = []
    references: list[ResolvedReference] = []

    @property
    def entity_ids(self) -> dict[str, str]:
        """By the id of each mention."""
        return {name.id: name.entity_id for name in self.names}

    @property
    def corrected_ids(self) -> set[str]:
        """An erratum whose title names no paper corrects what its sentences say it does, or its one reference."""
        if not self.is_erratum:
            return set()
        amended = {reference.paper_id for reference in self.references if reference.amends}
        said = {
            reference.paper_id
            for reference in self.references
            if any(each.intent == "corrects" for each in reference.sentences)
        }
        cited = {reference.paper_id for reference in self.references}
        return (amended or said or (cited if len(cited) == 1 else set())) - {self.id}
