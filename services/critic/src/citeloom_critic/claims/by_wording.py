"""Relations that the newer sentence states itself, by denying a gain that the older one claims.

Without numbers it is not known whether the two tested the same thing, so these only ever qualify.
"""

from citeloom_critic.claims.matter import shared_matter
from citeloom_critic.claims.measures import is_among, share
from citeloom_critic.claims.model import Claim, Paper, Relation
from citeloom_critic.claims.stance import claims_gain, denies_gain, disputes_gain

# Without a method in common, it takes this many shared words to show that the same gain is meant.
_MIN_MATTER = 3


def by_denial(new: Claim, _newer: Paper, old: Claim, _older: Paper) -> Relation | None:
    """The older claim puts one method above another, and the newer one says of the same two that the lead fades."""
    subjects = [method.name for method in old.subjects if is_among(method, new.subjects)]
    rivals = [method.name for method in old.rivals if is_among(method, new.rivals)]
    if not (subjects and rivals and claims_gain(old) and denies_gain(new)):
        return None
    basis = f"The newer paper finds the lead of {subjects[0]} over {rivals[0]} smaller or absent in its own setting."
    return Relation(new.id, "qualifies", old.id, basis, "wording")


def by_dispute(new: Claim, newer: Paper, old: Claim, older: Paper) -> Relation | None:
    """The newer claim says that a reported gain is not there, and the older one, which it cites, reports it."""
    if not (older.id in newer.cites and disputes_gain(new) and claims_gain(old)):
        return None
    methods = [method.name for method in new.subjects if is_among(method, old.subjects)]
    matter = shared_matter(new, old)
    is_one_subject = bool(methods) if new.subjects else len(matter) >= _MIN_MATTER
    has_other_rivals = new.rivals and old.rivals and not share(new.rivals, old.rivals)
    if has_other_rivals or not is_one_subject:
        return None
    common = ", ".join([*methods[:1], *matter[:_MIN_MATTER]])
    basis = f"The newer paper cites the older one and disputes a reported gain. Both claims speak of: {common}."
    return Relation(new.id, "qualifies", old.id, basis, "wording")
