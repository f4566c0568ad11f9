"""The relations between the claims of two papers."""

from citeloom_critic.claims.by_citation import by_citation
from citeloom_critic.claims.by_numbers import by_correction, by_later_best, by_order, by_reproduction
from citeloom_critic.claims.model import Paper, Relation

# In order of trust.
_JUDGES = (by_correction, by_reproduction, by_order, by_later_best, by_citation)
_MAX_CLAIMS = 8
_MAX_RELATIONS = 2


def relate(newer: Paper, older: Paper) -> list[Relation]:
    """The best founded few. No claim is in two of them."""
    relations: list[Relation] = []
    pairs = [(new, old) for old in older.claims[:_MAX_CLAIMS] for new in newer.claims[:_MAX_CLAIMS]]
    for judge in _JUDGES if newer.id != older.id else ():
        for new, old in pairs:
            is_taken = any(new.id == each.claim_id or old.id == each.other_id for each in relations)
            if not is_taken and (relation := judge(new, newer, old, older)):
                relations.append(relation)
    return relations[:_MAX_RELATIONS]
