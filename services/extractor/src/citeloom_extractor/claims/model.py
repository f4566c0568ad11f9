"""One main finding of a paper."""

from pydantic import BaseModel

from citeloom_domain.research.terms import ClaimType
from citeloom_extractor.findings.model import Named


class Claim(BaseModel):
    # The paper's own sentence.
    start: int
    end: int
    type: ClaimType
    # The methods that it speaks of or for, and those that it sets them against. One that the sentence only
    # implies has the offsets of a place where the paper does name it.
    subjects: list[Named] = []
    rivals: list[Named] = []
    # 1 if it puts the subjects above the rivals, -1 if below, and 0 if it does neither, or both.
    direction: int = 0
    # Its scope, which is only what the sentence itself names.
    datasets: list[Named] = []
    metrics: list[Named] = []
    subsets: list[str] = []
    origin: str = "rule:claims"
