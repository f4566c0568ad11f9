"""Which facts are permanent though they were said only once."""

from typing import Any, Literal

import regex

from citeloom_domain.memory import keys
from citeloom_domain.memory.assertions import holds_one_value

Tier = Literal["episodic", "semantic"]
AssociationKind = Literal["co_occurrence", "semantic", "causal", "temporal", "same_as"]

# Beside those that hold one value at a time, such as a name, a home and a job.
STANDING = frozenset({"is", "comes_from", "speaks", "studies", "allergic_to", "avoids", "follows_diet"})
_HEALTH_OR_LIFE = regex.compile(
    r"(?i)\b(?:allerg|intoleran|anaphyla|asthma|diabet|epilep|c[oe]+liac|cancer|arthrit|migraine|pregnan|diagnos"
    r"|disab|disease|disorder|syndrome|chronic|depression|surgery|medicat|prescri|insulin|pacemaker|wheelchair"
    r"|blood (?:type|pressure|thinner)|heart (?:condition|attack)|\d+ ?mg\b"
    r"|died\b|passed away|married\b|divorced\b|widow|gave birth|retired\b|graduated\b)"
)
_PET = regex.compile(r"(?i)\b(?:named|called|pets?|dogs?|cats?|pupp(?:y|ies)|kittens?|horses?|rabbits?|parrots?)\b")


def is_standing(predicate: str, category: str, text: str) -> bool:
    """Who someone is, their home, work, family and health: what it would be harmful to forget."""
    is_relative = predicate.startswith("has_") and category == "relationship"
    is_pet = predicate == "has" and bool(_PET.search(text))
    is_listed = predicate in STANDING or holds_one_value(predicate.removeprefix("also_"))
    return is_listed or is_relative or is_pet or bool(_HEALTH_OR_LIFE.search(text))


def is_permanent(fact: dict[str, Any]) -> bool:
    """`fact` has the properties of a fact's version, and the fact's `pinned`."""
    is_a_documents = fact["user_key"] == keys.LIBRARY or fact["origin"] == "document"
    is_kept = fact["pinned"] or fact["is_edited"]
    return is_a_documents or is_kept or is_standing(fact["predicate"], fact["category"], fact["text"])
