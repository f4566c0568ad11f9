"""The rules of identity. Each depends on what the sources say together, never on the order in which they came."""

from collections import Counter, defaultdict
from collections.abc import Collection
from itertools import combinations

import regex

from citeloom_domain.grouping import Groups
from citeloom_domain.ids import digest
from citeloom_domain.resolution.long_forms import meanings_of
from citeloom_domain.resolution.uses import Source, Use
from citeloom_domain.text.names import is_short_form, names_a_method, other_sense

# A mention with no clue joins a meaning that has this many times the sources of all the others.
DOMINANCE = 4
# Papers that propose one name are compared in pairs up to this many.
MAX_OWNERS_COMPARED = 20
_AUTHORS = regex.compile(r"\p{Lu}\S+(?: et al\.?| (?:and|&) \p{Lu}\S+)?,? [(\[]?\d{4}[a-z]?[)\]]?")
_OPPOSITE = {"Method": "Dataset", "Dataset": "Method"}


def choose_entities(key: str, uses: Collection[Use]) -> dict[Use, str]:
    """The entity key for each use of one name.

    The surest clue decides: a paper's own name, then the paper cited beside it, then a stated long form.
    A use with no clue joins the only meaning that fits it, and otherwise stands alone rather than join the wrong one.
    """
    meanings = meanings_of(uses)
    chosen = _place_owners(key, uses, meanings)
    owned = {(use.paper_id, use.type): entity for use, entity in chosen.items()}
    for use in (use for use in uses if not use.owner):
        clues = (
            owned.get((use.paper_id, use.type)) if use.cited else None,
            None if owned else _named_in_cited(use),
            meanings.get(use.expansion_key or ""),
        )
        if entity := next(filter(None, clues), None):
            chosen[use] = entity
    alone = other_sense(key, "unplaced") if key in chosen.values() else key
    return chosen | {use: _likeliest(use, chosen) or alone for use in uses if use not in chosen}


def _place_owners(key: str, uses: Collection[Use], meanings: dict[str, str]) -> dict[Use, str]:
    """Papers that offer one name as new mean different things, unless one cites the other. The first keeps the key."""
    # One that the user has edited keeps the key that it had, which the edit holds.
    owners = sorted((use for use in uses if use.owner), key=lambda use: (not use.held_key, _seniority(use)))
    groups: Groups[Use] = Groups()
    for pair in combinations(owners[:MAX_OWNERS_COMPARED], 2):
        if _offer_one_thing(*pair):
            groups.join(pair)
    chosen: dict[Use, str] = {}
    for owner in (owner for owner in owners if owner not in chosen):
        entity = owner.held_key or _meaning_of_owners(groups.of(owner), uses, meanings) or key
        is_taken = entity in chosen.values() and not owner.held_key
        sense = other_sense(key, digest(owner.paper_id, owner.type))
        chosen |= dict.fromkeys(groups.of(owner), sense if is_taken else entity)
    return chosen


def _seniority(use: Use) -> tuple[str, ...]:
    paper = use.owner or Source("")
    return paper.date or "~", paper.id, str(use.type), str(use.expansion_key)


def _offer_one_thing(first: Use, second: Use) -> bool:
    ours, theirs = first.owner or Source(""), second.owner or Source("")
    return first.type == second.type and (ours.id == theirs.id or ours.id in theirs.cites or theirs.id in ours.cites)


def _meaning_of_owners(owners: set[Use], uses: Collection[Use], meanings: dict[str, str]) -> str | None:
    """The long form that they give, or else the one that those who cite them give."""
    papers = {owner.paper_id for owner in owners}
    stating = [*sorted(owners, key=_seniority), *(use for use in uses if not use.owner and use.paper_id in papers)]
    own = (meanings[use.expansion_key] for use in stating if use.owner and use.expansion_key)
    return next(own, None) or min((meanings[use.expansion_key] for use in stating if use.expansion_key), default=None)


def _named_in_cited(use: Use) -> str | None:
    """A name stands for what the paper beside it offers, if it is a short or long form of that, or only its authors."""
    owns = [each for each in (use.cited.owns if use.cited else ()) if each.type == use.type]
    if owns and _AUTHORS.fullmatch(use.name):
        return owns[0].entity_key
    forms = (each for each in owns if is_short_form(use.name, each.name))
    return next((each.entity_key for each in forms), None)


def _likeliest(use: Use, chosen: dict[Use, str]) -> str | None:
    by_entity = defaultdict(list)
    for other, entity in chosen.items():
        by_entity[entity].append(other)
    fitting = {entity: others for entity, others in by_entity.items() if not _is_opposite(use, others)}
    same_paper = {e: others for e, others in fitting.items() if use.cited and use.paper_id in _papers(others)}
    same_type = {e: others for e, others in fitting.items() if use.type and use.type in _types(others)}
    weights = Counter({e: sum(o.sources for o in others) for e, others in (same_paper or same_type or fitting).items()})
    for entity, weight in weights.most_common(1):
        # Fame is no reason to take one person for another.
        is_dominant = weight >= DOMINANCE * (weights.total() - weight) and "Author" not in _types(by_entity[entity])
        if len(weights) == 1 or is_dominant:
            return entity
    return None


def _is_opposite(use: Use, others: list[Use]) -> bool:
    """A method is not the data set that a paper introduces under its name, and a data set is no network."""
    if use.type == "Dataset" and all(names_a_method(other.expansion or "") for other in others):
        return True
    return any(other.owner and other.type == _OPPOSITE.get(use.type or "") for other in others)


def _papers(uses: list[Use]) -> set[str | None]:
    return {use.paper_id for use in uses}


def _types(uses: list[Use]) -> set[str | None]:
    return {use.type for use in uses}
