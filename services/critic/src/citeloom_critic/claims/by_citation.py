"""Relations that the intent of a citation decides, where there are no numbers to."""

from citeloom_critic.claims.matter import shared_matter, shared_methods
from citeloom_critic.claims.measures import share
from citeloom_critic.claims.model import Claim, Paper, Relation
from citeloom_critic.claims.stance import doubts
from citeloom_domain.research.terms import CitationIntent, RelationType

_MEANINGS: dict[CitationIntent, tuple[RelationType, str]] = {
    "supports": ("supports", "as agreeing with its own findings"),
    "criticizes": ("qualifies", "to criticize it"),
    "corrects": ("qualifies", "to correct it"),
}
# Without a method in common, it takes this many shared words to show one subject.
_MIN_MATTER_ALONE = 4
_SHOWN = 4


def by_citation(new: Claim, newer: Paper, old: Claim, older: Paper) -> Relation | None:
    intent = newer.cites.get(older.id)
    if intent not in _MEANINGS:
        return None
    kind, purpose = _MEANINGS[intent]
    methods = shared_methods(new, old)
    matter = shared_matter(new, old)
    # Two papers' scores on one task share many words, and say nothing of each other.
    are_general = {new.type, old.type} <= {"causal", "observational"} and not (new.datasets or old.datasets)
    is_one_subject = bool(methods and matter) or (are_general and len(matter) >= _MIN_MATTER_ALONE)
    is_opposed = share(new.subjects, old.subjects) and (
        new.direction * old.direction < 0 or (old.direction > 0 and doubts(new))
    )
    if not is_one_subject or (kind == "supports" and is_opposed):
        return None
    common = ", ".join([*methods[:1], *matter[:_SHOWN]])
    basis = f"The newer paper cites the older one {purpose}, and both claims speak of: {common}."
    return Relation(new.id, kind, old.id, basis, "citation")
