"""What the critic knows of a paper when it judges claims."""

from typing import NamedTuple

from pydantic import BaseModel

from citeloom_domain.research.ontology import CitationIntent, ClaimType, RelationType
from citeloom_domain.research.results import EntityRef, ResolvedResult


class LinkedClaim(BaseModel):
    id: str
    text: str
    type: ClaimType
    # The methods that it speaks of or for, and those that it sets them against.
    subjects: list[EntityRef] = []
    rivals: list[EntityRef] = []
    # 1 if it puts the subjects above the rivals, -1 if below, and 0 if it does neither.
    direction: int = 0
    # Its scope, with `subsets`.
    datasets: list[EntityRef] = []
    metrics: list[EntityRef] = []
    subsets: list[str] = []
    origin: str = "rule:claims"


class PaperClaims(BaseModel):
    id: str
    date: str
    proposes: list[EntityRef] = []
    claims: list[LinkedClaim] = []
    # Those that are not held for review.
    runs: list[ResolvedResult] = []
    # The intent of each of its citations of a library paper, by that paper's id.
    cites: dict[str, CitationIntent] = {}
    # The version that speaks for it.
    document_id: str = ""


class ClaimRelation(NamedTuple):
    """From a newer claim to an older one."""

    claim_id: str
    type: RelationType
    other_id: str
    # One or two sentences that tell a reader why.
    basis: str
    # "numbers", "citation", "wording" or "model".
    decided_by: str
    # The results that the basis quotes.
    result_ids: tuple[str, ...] = ()
    # The language model and prompt that judged it.
    origin: str | None = None
