"""Which senses a name has in the library, and which sense each of its mentions has."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from itertools import combinations
from typing import NamedTuple

import regex
from rapidfuzz import fuzz

from citeloom_domain.grouping import Groups, grouped_by
from citeloom_domain.ids import digest
from citeloom_domain.text.names import is_short_form, names_a_method, other_sense, plain_name

# A mention with no clue joins a sense that has this many times the sources of all the others.
DOMINANCE = 4
# Owners and long forms are compared in pairs up to this many, so that a hub costs no more than any other name.
MAX_COMPARED = 20
# Out of 100. Two long forms that are this similar differ by a typo or an ending.
SAME_LONG_FORM = 88
# A method's or dataset's long form is often reworded, and then keeps this share of its words.
SHARED_WORDS = 0.5
_STEM_LETTERS = 6
_WORD = regex.compile(r"\p{L}{4,}")
_AUTHORS = regex.compile(r"\p{Lu}\S+(?: et al\.?| (?:and|&) \p{Lu}\S+)?,? [(\[]?\d{4}[a-z]?[)\]]?")
_OPPOSITE = {"Method": "Dataset", "Dataset": "Method"}


class OwnedName(NamedTuple):
    """A method or dataset that a paper offers as new. The paper is its owner."""

    name: str
    type: str
    entity_key: str


class ContextPaper(NamedTuple):
    """A paper that owns a name, or is cited beside one."""

    id: str
    date: str = ""
    # The main one comes first.
    owns: tuple[OwnedName, ...] = ()
    cites: frozenset[str] = frozenset()


class MentionGroup(NamedTuple):
    """The mentions of one name that agree on every clue to its sense."""

    name: str = ""
    expansion_key: str | None = None
    expansion: str | None = None
    type: str | None = None
    # The paper that offers the name as new, if these are its own mentions; or else the one cited beside them.
    owner: ContextPaper | None = None
    cited: ContextPaper | None = None
    sources: int = 1
    # For an owner whose entity the user has edited, the key that it had then.
    held_key: str | None = None

    @property
    def paper_id(self) -> str | None:
        paper = self.owner or self.cited
        return paper.id if paper else None


def choose_senses(key: str, groups: Collection[MentionGroup]) -> dict[MentionGroup, str]:
    """The entity key for each group of mentions of the name that has this key.

    The surest clue decides: a paper's own name, then the paper cited beside it, then a stated long form.
    A group with no clue joins the only sense that fits it, and otherwise stands alone rather than join the wrong one.
    """
    long_forms = _canonical_long_forms(groups)
    chosen = _senses_of_owners(key, groups, long_forms)
    owned = {(group.paper_id, group.type): sense for group, sense in chosen.items()}
    for group in (group for group in groups if not group.owner):
        clues = (
            owned.get((group.paper_id, group.type)) if group.cited else None,
            None if owned else _sense_in_cited_paper(group),
            long_forms.get(group.expansion_key or ""),
        )
        if sense := next(filter(None, clues), None):
            chosen[group] = sense
    alone = other_sense(key, "unplaced") if key in chosen.values() else key
    return chosen | {group: _likeliest(group, chosen) or alone for group in groups if group not in chosen}


def _canonical_long_forms(groups: Iterable[MentionGroup]) -> dict[str, str]:
    """For each long form's key, the key of the commonest one that means the same."""
    by_key = defaultdict(list)
    sources: Counter[str] = Counter()
    for group in groups:
        if group.expansion_key:
            by_key[group.expansion_key].append(group)
            sources[group.expansion_key] += group.sources
    ranked = sorted(by_key, key=lambda key: (-sources[key], key))
    synonyms: Groups[str] = Groups()
    for pair in combinations(ranked[:MAX_COMPARED], 2):
        if _are_one_long_form(by_key[pair[0]], by_key[pair[1]]):
            synonyms.join(pair)
    return {key: min(synonyms.of(key), key=lambda each: (-sources[each], each)) for key in ranked}


def _are_one_long_form(first: list[MentionGroup], second: list[MentionGroup]) -> bool:
    # One letter tells two people apart: Yan and Yang.
    if "Author" in _types(first) | _types(second):
        return False
    texts = [min(group.expansion or "" for group in groups) for groups in (first, second)]
    if fuzz.ratio(*map(plain_name, texts)) >= SAME_LONG_FORM or _papers(first) & _papers(second) - {None}:
        return True
    ours, theirs = ({word[:_STEM_LETTERS] for word in _WORD.findall(text.lower())} for text in texts)
    is_one_type = bool(_types(first) & _types(second) & {"Method", "Dataset"})
    return is_one_type and len(ours & theirs) >= max(1, SHARED_WORDS * min(len(ours), len(theirs)))


def _senses_of_owners(
    key: str, groups: Collection[MentionGroup], long_forms: dict[str, str]
) -> dict[MentionGroup, str]:
    """Papers that offer one name as new mean different entities, unless one cites the other.

    The oldest keeps the name's plain key, unless the user has edited another, which then keeps the key that it had.
    """
    owners = sorted((each for each in groups if each.owner), key=lambda each: (not each.held_key, _seniority(each)))
    joined: Groups[MentionGroup] = Groups()
    for pair in combinations(owners[:MAX_COMPARED], 2):
        if _offer_one_entity(*pair):
            joined.join(pair)
    chosen: dict[MentionGroup, str] = {}
    for owner in (owner for owner in owners if owner not in chosen):
        wanted = owner.held_key or _long_form_of_owners(joined.of(owner), groups, long_forms) or key
        is_taken = wanted in chosen.values() and not owner.held_key
        sense = other_sense(key, digest(owner.paper_id, owner.type)) if is_taken else wanted
        chosen |= dict.fromkeys(joined.of(owner), sense)
    return chosen


def _seniority(group: MentionGroup) -> tuple[str, ...]:
    paper = group.owner or ContextPaper("")
    return paper.date or "~", paper.id, str(group.type), str(group.expansion_key)


def _offer_one_entity(first: MentionGroup, second: MentionGroup) -> bool:
    ours, theirs = first.owner or ContextPaper(""), second.owner or ContextPaper("")
    return first.type == second.type and (ours.id == theirs.id or ours.id in theirs.cites or theirs.id in ours.cites)


def _long_form_of_owners(
    owners: set[MentionGroup], groups: Collection[MentionGroup], long_forms: dict[str, str]
) -> str | None:
    """The long form that the oldest of them gives, or else one that a paper citing them gives."""
    own = (each.expansion_key for each in sorted(owners, key=_seniority))
    cited = (each.expansion_key for each in groups if not each.owner and each.paper_id in _papers(owners))
    first = next((long_forms[key] for key in own if key), None)
    return first or min((long_forms[key] for key in cited if key), default=None)


def _sense_in_cited_paper(group: MentionGroup) -> str | None:
    """A name stands for what the paper cited beside it offers, if it is a short form of that, or only its authors."""
    owns = [each for each in (group.cited.owns if group.cited else ()) if each.type == group.type]
    if owns and _AUTHORS.fullmatch(group.name):
        return owns[0].entity_key
    return next((each.entity_key for each in owns if is_short_form(group.name, each.name)), None)


def _likeliest(group: MentionGroup, chosen: dict[MentionGroup, str]) -> str | None:
    by_sense = grouped_by(chosen, lambda other: chosen[other])
    fitting = {sense: others for sense, others in by_sense.items() if not _has_opposite_type(group, others)}
    same_paper = {key: others for key, others in fitting.items() if group.cited and group.paper_id in _papers(others)}
    same_type = {key: others for key, others in fitting.items() if group.type and group.type in _types(others)}
    candidates = same_paper or same_type or fitting
    weights = Counter({sense: sum(other.sources for other in others) for sense, others in candidates.items()})
    for sense, weight in weights.most_common(1):
        # That one author has more papers is no evidence that an initial means them.
        is_dominant = weight >= DOMINANCE * (weights.total() - weight) and "Author" not in _types(by_sense[sense])
        if len(weights) == 1 or is_dominant:
            return sense
    return None


def _has_opposite_type(group: MentionGroup, others: list[MentionGroup]) -> bool:
    """Methods and datasets never join, whether an owner gives the type or a long form such as "… network" does."""
    if group.type == "Dataset" and all(names_a_method(other.expansion or "") for other in others):
        return True
    return any(other.owner and other.type == _OPPOSITE.get(group.type or "") for other in others)


def _papers(groups: Iterable[MentionGroup]) -> set[str | None]:
    return {group.paper_id for group in groups}


def _types(groups: Iterable[MentionGroup]) -> set[str | None]:
    return {group.type for group in groups}
