"""Papers as the API shows them."""

from typing import Literal

from pydantic import BaseModel, Field

from citeloom_domain.parsed import Box
from citeloom_domain.research.ontology import CitationIntent, ClaimType, Origin, RelationType, Split
from citeloom_domain.research.results import EntityRef


class PaperName(BaseModel):
    id: str
    title: str | None = None
    year: int | None = None
    in_library: bool = True


class Author(BaseModel):
    id: str | None = Field(description="The author's entity. A stub's authors have none.")
    name: str
    affiliations: list[str] = []


class Section(BaseModel):
    title: str
    number: str | None
    level: int
    page: int
    parent: int | None = Field(description="An index into the paper's sections.")
    appendix: bool


class CitingSentence(BaseModel):
    text: str = Field(description="In a table, the row.")
    marker: str
    page: int
    section: str | None
    start: int
    end: int
    box: Box | None


class Reference(BaseModel):
    """One entry of the reference list, with its fields as that entry gives them."""

    id: str
    paper_id: str
    in_library: bool
    label: str | None = None
    title: str | None = None
    authors: list[str]
    year: int | None = None
    venue: str | None = None
    doi: str | None = None
    arxiv_id: str | None = None
    url: str | None = None
    text: str
    page: int
    intent: CitationIntent | None = None
    intent_decided_by: str | None = Field(
        None, description="`graph`, `sentence`, `model`, or `default` where nothing cites it."
    )
    intent_basis: str | None = Field(
        None, description="What the graph shows, or the rule or model that read the sentence."
    )
    contexts: list[CitingSentence]


class Scope(BaseModel):
    datasets: list[EntityRef]
    metrics: list[EntityRef]
    subsets: list[str]


class ClaimRelation(BaseModel):
    type: RelationType
    claim_id: str
    paper_id: str | None
    basis: str
    decided_by: str | None
    result_ids: list[str] | None = Field(description="The results that the basis quotes.")
    origin: str | None = Field(None, description="The language model and prompt, if one decided it.")


class Conflict(BaseModel):
    result_id: str
    paper_id: str | None
    basis: str


class Claim(BaseModel):
    id: str
    text: str
    page: int
    box: Box | None
    type: ClaimType
    origin: str | None = Field(None, description="The rule, or the language model and prompt, that picked it.")
    about: list[EntityRef]
    scope: Scope
    relations: list[ClaimRelation] = Field(description="From this claim to older ones.")
    verdict: Literal["stands", "beaten", "unchecked"] | None = Field(description="Of a claim to the state of the art.")
    conflicts: list[Conflict] = Field(description="The earlier results that beat it.")


class Role(BaseModel):
    id: str
    name: str
    kind: str
    page: int
    quote: str


class Proposal(Role):
    extends: list[EntityRef] = []
    similar_to: list[EntityRef] = []


class Task(Role):
    of: list[str] = Field(description="The paper's methods and datasets that are for this task.")


class Result(BaseModel):
    id: str
    method: EntityRef
    label: str = Field(description="The method as the table prints it.")
    dataset: EntityRef = Field(description='Named "unknown", with the result held, where the paper names none.')
    metric: EntityRef | None
    higher_is_better: bool | None = None
    split: Split | None = None
    subset: str | None = None
    setting: str | None = None
    value: float = Field(description="From 0 to 100 for a percentage, however the table writes it.")
    spread: float | None = None
    printed: str
    origin: Origin
    confidence: float
    held: bool = Field(description="Whether it is too doubtful to be used without review.")
    doubts: list[str]
    document_id: str
    table: str | None = None
    page: int
    box: Box | None = None
    quoted_from: str | None = Field(None, description="The id of the result that it repeats.")
    misquotes: bool = Field(False, description="Whether that result has another number.")
    reproduces: str | None = None
    corrected_by: str | None = None
    edit_ids: list[str] = Field([], description="The user's corrections of it.")


class Findings(BaseModel):
    results: list[Result] = []
    proposes: list[Proposal] = []
    introduces: list[Role] = []
    uses: list[Role] = []
    evaluates_on: list[Role] = []
    tasks: list[Task] = []


class Version(BaseModel):
    title: str | None
    date: str | None
    venue: str | None
    doi: str | None
    published: bool
    document_ids: list[str]


class PaperSummary(BaseModel):
    id: str
    in_library: bool
    title: str | None = None
    year: int | None = None
    date: str | None = Field(None, description="As precise as the paper gives it: 2021, 2021-05 or 2021-05-10.")
    venue: str | None = None
    doi: str | None = None
    arxiv_id: str | None = None
    citation_key: str | None = Field(None, description="The user's own, from a reference manager.")
    authors: list[Author]
    document_ids: list[str] = Field(description="The first is the one that the other fields come from.")


class Paper(PaperSummary, Findings):
    abstract: str | None = None
    sections: list[Section] = []
    references: list[Reference] = []
    claims: list[Claim] = []
    versions: list[Version] = Field([], description="The first speaks for the paper.")
    corrects: list[str] = Field([], description="The papers that it is an erratum to.")
    corrected_by: list[str] = []
