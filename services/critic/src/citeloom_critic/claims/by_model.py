"""The pairs of claims that are left to a language model, and the relations that its stored verdicts give."""

from collections.abc import Mapping
from typing import cast, get_args

from citeloom_common.research.verdicts import Verdict
from citeloom_critic.claims.matter import closeness, shared_matter, shared_methods
from citeloom_critic.claims.model import Claim, Paper, Relation
from citeloom_critic.claims.relating import undecided_pairs
from citeloom_domain.ids import digest
from citeloom_domain.research.terms import RelationType

KIND = "claims"
# For one pair of papers, the closest first.
MAX_PAIRS = 4
# Without a method in common, it takes this many shared words to show one subject.
_MIN_MATTER_ALONE = 3
_SHOWN = 4


def pair_key(new: Claim, old: Claim) -> str:
    return digest(new.id, old.id)


def open_pairs(newer: Paper, older: Paper, relations: list[Relation]) -> list[tuple[Claim, Claim]]:
    """Those with one subject, on which no rule has anything to say. `relations` are what the rules gave."""
    related = {relation.claim_id for relation in relations}
    pairs = [(new, old) for new, old in undecided_pairs(newer, older) if new.id not in related and _subject(new, old)]
    return sorted(pairs, key=lambda pair: closeness(*pair), reverse=True)[:MAX_PAIRS]


def by_model(newer: Paper, older: Paper, relations: list[Relation], verdicts: Mapping[str, Verdict]) -> list[Relation]:
    """As with the rules, no newer claim is in two relations."""
    added: dict[str, Relation] = {}
    for new, old in open_pairs(newer, older, relations) if verdicts else ():
        verdict = verdicts.get(pair_key(new, old))
        if verdict and verdict.answer in get_args(RelationType):
            common = ", ".join(_subject(new, old)[:_SHOWN])
            basis = f"A language model judged the two sentences, with no numbers to go by. Both speak of: {common}."
            kind = cast(RelationType, verdict.answer)
            added.setdefault(new.id, Relation(new.id, kind, old.id, basis, "model", origin=verdict.origin))
    return list(added.values())


def _subject(new: Claim, old: Claim) -> list[str]:
    """What both speak of, if that is enough."""
    methods = shared_methods(new, old)
    matter = shared_matter(new, old)
    return [*methods, *matter] if methods or len(matter) >= _MIN_MATTER_ALONE else []
