"""The relations between two papers' claims: from the rules first, then from an LLM's stored verdicts."""

from collections.abc import Callable, Mapping
from itertools import product
from typing import cast, get_args

from citeloom_common.records.verdicts import Verdict
from citeloom_critic.claims.model import ClaimRelation, LinkedClaim, PaperClaims
from citeloom_critic.claims.numeric_rules import by_correction, by_later_best, by_order, by_reproduction
from citeloom_critic.claims.text_rules import by_citation, by_denial, by_dispute
from citeloom_critic.claims.wording import claim_overlap, shared_methods, shared_terms
from citeloom_domain.ids import digest
from citeloom_domain.research.ontology import RelationType, is_from_llm

Rule = Callable[[LinkedClaim, PaperClaims, LinkedClaim, PaperClaims], ClaimRelation | None]
# In order of trust.
_RULES: tuple[Rule, ...] = (
    by_correction,
    by_reproduction,
    by_order,
    by_denial,
    by_dispute,
    by_later_best,
    by_citation,
)
# The same numbers or citation would relate many pairs of sentences, so the other rules give one relation each, and
# only to an older claim that has none. But each sentence that disputes a gain is an objection of its own.
_BY_WORDING: tuple[Rule, ...] = (by_denial, by_dispute)
_MAX_RELATIONS = 4
# As many as the rules and a model give together.
_MAX_CLAIMS = 10

VERDICT_KIND = "claims"
# How many claim pairs of two papers are put to the LLM, the closest first.
MAX_PAIRS = 4
# Without a method in common, it takes this many shared words to show one subject.
_MIN_TERMS_WITHOUT_METHOD = 3
_SHOWN = 4


def relate(newer: PaperClaims, older: PaperClaims) -> list[ClaimRelation]:
    """The few best-founded relations. A newer claim is in at most one."""
    if newer.id == older.id:
        return []
    newer, older = _bounded(newer), _bounded(older)
    pairs = sorted(_pairs(newer, older), key=lambda pair: claim_overlap(*pair), reverse=True)
    relations: list[ClaimRelation] = []
    spent: set[Rule] = set()
    # Claims that an LLM has added are related last, so they never displace a relation between the rules' claims.
    for are_added, rule in product((False, True), _RULES):
        for new, old in (pair for pair in pairs if are_added == any(is_from_llm(each.origin) for each in pair)):
            is_open = rule not in spent and _is_open(rule, new, old, relations)
            if is_open and (relation := rule(new, newer, old, older)):
                relations.append(relation)
                if rule not in _BY_WORDING:
                    spent.add(rule)
    return relations[:_MAX_RELATIONS]


def undecided_pairs(newer: PaperClaims, older: PaperClaims) -> list[tuple[LinkedClaim, LinkedClaim]]:
    """The pairs that no rule relates, even apart from the limits on relations per rule and claim."""
    newer, older = _bounded(newer), _bounded(older)
    pairs = _pairs(newer, older)
    return [(new, old) for new, old in pairs if not any(rule(new, newer, old, older) for rule in _RULES)]


def _pairs(newer: PaperClaims, older: PaperClaims) -> list[tuple[LinkedClaim, LinkedClaim]]:
    return [(new, old) for old in older.claims for new in newer.claims]


def _is_open(rule: Rule, new: LinkedClaim, old: LinkedClaim, relations: list[ClaimRelation]) -> bool:
    return not any(
        each.claim_id == new.id or (each.other_id == old.id and rule not in _BY_WORDING) for each in relations
    )


def _bounded(paper: PaperClaims) -> PaperClaims:
    """Sorts claims and results, so that the store's order of rows cannot change a verdict, and caps the claims."""
    claims = sorted(paper.claims, key=lambda claim: (is_from_llm(claim.origin), claim.id))[:_MAX_CLAIMS]
    results = sorted(paper.results, key=lambda result: result.id)
    return paper.model_copy(update={"claims": claims, "results": results})


def pair_key(new: LinkedClaim, old: LinkedClaim) -> str:
    return digest(new.id, old.id)


def open_pairs(
    newer: PaperClaims, older: PaperClaims, relations: list[ClaimRelation]
) -> list[tuple[LinkedClaim, LinkedClaim]]:
    """The pairs to put to the LLM: on one subject, and undecided by the rules, which gave `relations`."""
    related = {relation.claim_id for relation in relations}
    pairs = [(new, old) for new, old in undecided_pairs(newer, older) if new.id not in related and _subject(new, old)]
    return sorted(pairs, key=lambda pair: claim_overlap(*pair), reverse=True)[:MAX_PAIRS]


def by_model(
    newer: PaperClaims, older: PaperClaims, relations: list[ClaimRelation], verdicts: Mapping[str, Verdict]
) -> list[ClaimRelation]:
    """As with the rules, no newer claim is in two relations."""
    added: dict[str, ClaimRelation] = {}
    for new, old in open_pairs(newer, older, relations) if verdicts else ():
        verdict = verdicts.get(pair_key(new, old))
        if verdict and verdict.answer in get_args(RelationType):
            common = ", ".join(_subject(new, old)[:_SHOWN])
            basis = f"A language model judged the two sentences, with no numbers to go by. Both speak of: {common}."
            kind = cast(RelationType, verdict.answer)
            added.setdefault(new.id, ClaimRelation(new.id, kind, old.id, basis, "model", origin=verdict.origin))
    return list(added.values())


def _subject(new: LinkedClaim, old: LinkedClaim) -> list[str]:
    """The methods and terms that both claims share, or none if those are too few to show one subject."""
    methods = shared_methods(new, old)
    terms = shared_terms(new, old)
    return [*methods, *terms] if methods or len(terms) >= _MIN_TERMS_WITHOUT_METHOD else []
