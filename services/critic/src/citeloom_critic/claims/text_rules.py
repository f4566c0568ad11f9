"""Claim relations that no numbers decide: from the newer sentence's wording, or from a citation intent.

Without numbers it is not known whether two papers tested the same thing, so these rules never give "contradicts".
"""

from citeloom_critic.claims.comparisons import have_common, is_among
from citeloom_critic.claims.model import ClaimRelation, LinkedClaim, PaperClaims
from citeloom_critic.claims.wording import claims_gain, denies_gain, disputes_gain, doubts, shared_methods, shared_terms
from citeloom_domain.research.ontology import CitationIntent, RelationType

# Without a method in common, it takes this many shared words to show that the same gain is meant.
_MIN_DISPUTED_TERMS = 3

_RELATION_BY_INTENT: dict[CitationIntent, tuple[RelationType, str]] = {
    "supports": ("supports", "as agreeing with its own findings"),
    "criticizes": ("qualifies", "to criticize it"),
    "corrects": ("qualifies", "to correct it"),
}
# Without a method in common, it takes this many shared words to show one subject.
_MIN_TERMS_WITHOUT_METHOD = 4
_SHOWN = 4


def by_denial(new: LinkedClaim, _newer: PaperClaims, old: LinkedClaim, _older: PaperClaims) -> ClaimRelation | None:
    """The older claim puts one method above another, and the newer one says of the same two that the lead fades."""
    subjects = [method.name for method in old.subjects if is_among(method, new.subjects)]
    rivals = [method.name for method in old.rivals if is_among(method, new.rivals)]
    if not (subjects and rivals and claims_gain(old) and denies_gain(new)):
        return None
    basis = f"The newer paper finds the lead of {subjects[0]} over {rivals[0]} smaller or absent in its own setting."
    return ClaimRelation(new.id, "qualifies", old.id, basis, "wording")


def by_dispute(new: LinkedClaim, newer: PaperClaims, old: LinkedClaim, older: PaperClaims) -> ClaimRelation | None:
    """The newer claim says that a reported gain is not there, and the older one, which it cites, reports it."""
    if not (older.id in newer.cites and disputes_gain(new) and claims_gain(old)):
        return None
    methods = [method.name for method in new.subjects if is_among(method, old.subjects)]
    terms = shared_terms(new, old)
    is_one_subject = bool(methods) if new.subjects else len(terms) >= _MIN_DISPUTED_TERMS
    has_other_rivals = new.rivals and old.rivals and not have_common(new.rivals, old.rivals)
    if has_other_rivals or not is_one_subject:
        return None
    common = ", ".join([*methods[:1], *terms[:_MIN_DISPUTED_TERMS]])
    basis = f"The newer paper cites the older one and disputes a reported gain. Both claims speak of: {common}."
    return ClaimRelation(new.id, "qualifies", old.id, basis, "wording")


def by_citation(new: LinkedClaim, newer: PaperClaims, old: LinkedClaim, older: PaperClaims) -> ClaimRelation | None:
    intent = newer.cites.get(older.id)
    if intent not in _RELATION_BY_INTENT:
        return None
    kind, purpose = _RELATION_BY_INTENT[intent]
    methods = shared_methods(new, old)
    terms = shared_terms(new, old)
    # Two papers' scores on one task share many words, and say nothing of each other.
    are_general = {new.type, old.type} <= {"causal", "observational"} and not (new.datasets or old.datasets)
    is_one_subject = bool(methods and terms) or (are_general and len(terms) >= _MIN_TERMS_WITHOUT_METHOD)
    is_opposed = have_common(new.subjects, old.subjects) and (
        new.direction * old.direction < 0 or (old.direction > 0 and doubts(new))
    )
    if not is_one_subject or (kind == "supports" and is_opposed):
        return None
    common = ", ".join([*methods[:1], *terms[:_SHOWN]])
    basis = f"The newer paper cites the older one {purpose}, and both claims speak of: {common}."
    return ClaimRelation(new.id, kind, old.id, basis, "citation")
