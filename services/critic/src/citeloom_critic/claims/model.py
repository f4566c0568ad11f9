"""What the critic knows of a paper when it judges claims."""

from typing import NamedTuple

from pydantic import BaseModel

from citeloom_domain.research.ontology import CitationIntent, ClaimType, RelationType
from citeloom_domain.research.results import EntityRef, ResolvedResult


class LinkedClaim(BaseModel):
    id: str
    text: str
    type: ClaimType
    # The methods that the claim is about, and those that it compares them with.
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
    # Without those that are held for review.
    results: list[ResolvedResult] = []
    # The intent of each of its citations of a library paper, by that paper's id.
    cites: dict[str, CitationIntent] = {}
    # The document that represents the paper, among its versions.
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
    # The LLM and prompt that judged it, if one did.
    origin: str | None = None
