"""Which long forms of one abbreviation mean the same."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import combinations

import regex
from rapidfuzz import fuzz

from citeloom_domain.grouping import Groups
from citeloom_domain.resolution.uses import Use
from citeloom_domain.text.names import plain_name

# Two long forms that are this alike differ by a typo or an ending.
SAME_EXPANSION = 88
# A method's or data set's long form is often reworded, and then keeps this share of its words.
SHARED_WORDS = 0.5
# Only the commonest long forms are compared, so that a hub costs no more than any other name.
MAX_EXPANSIONS_COMPARED = 20
_WORD = regex.compile(r"\p{L}{4,}")
_STEM_LETTERS = 6


def meanings_of(uses: Iterable[Use]) -> dict[str, str]:
    """For each expansion's key, the key of the commonest one with its meaning."""
    by_key = defaultdict(list)
    sources: Counter[str] = Counter()
    for use in uses:
        if use.expansion_key:
            by_key[use.expansion_key].append(use)
            sources[use.expansion_key] += use.sources
    ranked = sorted(by_key, key=lambda key: (-sources[key], key))
    groups: Groups[str] = Groups()
    for pair in combinations(ranked[:MAX_EXPANSIONS_COMPARED], 2):
        if _mean_the_same(by_key[pair[0]], by_key[pair[1]]):
            groups.join(pair)
    return {key: min(groups.of(key), key=lambda each: (-sources[each], each)) for key in ranked}


def _mean_the_same(first: list[Use], second: list[Use]) -> bool:
    types = [{use.type for use in uses} for uses in (first, second)]
    # Yan and Yang are two people.
    if "Author" in types[0] | types[1]:
        return False
    texts = [min(use.expansion or "" for use in uses) for uses in (first, second)]
    if fuzz.ratio(*map(plain_name, texts)) >= SAME_EXPANSION:
        return True
    if {use.paper_id for use in first} & {use.paper_id for use in second} - {None}:
        return True
    ours, theirs = ({word[:_STEM_LETTERS] for word in _WORD.findall(text.lower())} for text in texts)
    is_one_type = bool(types[0] & types[1] & {"Method", "Dataset"})
    return is_one_type and len(ours & theirs) >= max(1, SHARED_WORDS * min(len(ours), len(theirs)))
