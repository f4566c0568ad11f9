"""Relations that the intent of a citation decides, where there are no numbers to."""

from citeloom_common.research.terms import Intent, RelationType
from citeloom_critic.claims.measures import is_among
from citeloom_critic.claims.model import Claim, Paper, Relation

_MEANINGS: dict[Intent, tuple[RelationType, str]] = {
    "supports": ("supports", "as agreeing with its own findings"),
    "criticizes": ("qualifies", "to criticize it"),
    "corrects": ("qualifies", "to correct it"),
}


def by_citation(new: Claim, newer: Paper, old: Claim, older: Paper) -> Relation | None:
    intent = newer.cites.get(older.id)
    shared = [method for method in new.subjects if is_among(method, old.subjects)]
    if intent not in _MEANINGS or not shared:
        return None
    kind, purpose = _MEANINGS[intent]
    basis = f"The newer paper cites the older one {purpose}, and both claims are about {shared[0].name}."
    return Relation(new.id, kind, old.id, basis, "citation")
