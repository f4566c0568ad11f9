"""The rules of identity. Each depends on what the sources say together, never on the order in which they came."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from rapidfuzz import fuzz

from citeloom_common.names import plain_name

# Two long forms of one abbreviation that are this alike differ by a typo or an ending.
SAME_EXPANSION = 88
# Only the commonest long forms are compared, so that a hub costs no more than any other name.
MAX_EXPANSIONS_COMPARED = 20
MAX_ALIASES = 20


class Expansion(NamedTuple):
    text: str
    sources: int


class Usage(NamedTuple):
    """One way in which some sources write an entity."""

    name: str
    expansion: str | None
    kind: str
    sources: int


class Description(NamedTuple):
    name: str
    aliases: list[str]
    kind: str


def choose_entities(key: str, expansions: Mapping[str, Expansion]) -> dict[str | None, str]:
    """The entity key for the mentions of one name, by their expansion's key (None where they give none).

    A defined abbreviation is the thing that its long form names. An undefined one is that thing too,
    unless the library gives it several meanings. It then stands alone rather than join the wrong one.
    """
    senses = _senses(expansions)
    meanings = set(senses.values())
    return {**senses, None: meanings.pop() if len(meanings) == 1 else key}


def _senses(expansions: Mapping[str, Expansion]) -> dict[str | None, str]:
    ranked = sorted(expansions, key=lambda key: (-expansions[key].sources, key))
    senses: dict[str | None, str] = {key: key for key in ranked}
    leaders: dict[str, str] = {}
    for key in ranked[:MAX_EXPANSIONS_COMPARED]:
        plain = plain_name(expansions[key].text)
        leader = next((other for other, text in leaders.items() if fuzz.ratio(plain, text) >= SAME_EXPANSION), None)
        if leader is None:
            leaders[key] = plain
        else:
            senses[key] = leader
    return senses


def describe(usages: list[Usage]) -> Description:
    names: Counter[str] = Counter()
    expansions: Counter[str] = Counter()
    kinds: Counter[str] = Counter()
    for usage in usages:
        names[usage.name] += usage.sources
        kinds[usage.kind] += usage.sources
        if usage.expansion:
            expansions[usage.expansion] += usage.sources
    name = _commonest(names)[0]
    aliases = [alias for alias in _commonest(names + expansions) if alias != name]
    return Description(name, aliases[:MAX_ALIASES], _commonest(kinds)[0])


def _commonest(counts: Counter[str]) -> list[str]:
    return sorted(counts, key=lambda text: (-counts[text], text))
