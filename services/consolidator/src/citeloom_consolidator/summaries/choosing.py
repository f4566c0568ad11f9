"""Choosing the sentences that best stand for some texts, with no model.

A sentence is worth the words that it shares with the other texts, and its particulars. A word that has been said
already is worth less, so that each choice adds something.
"""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import cycle, islice

import regex

from citeloom_common.consolidation.summaries import Sentence
from citeloom_common.embedding.sparse import STOP_TERMS, terms

FEWEST_TERMS = 2
# What a word is still worth once a chosen sentence has it.
SAID_ALREADY = 0.25
# A longer sentence has more words, and is worth more only by this power of their number.
LENGTH_POWER = 0.5
WITH_PARTICULARS = 1.3
# It asks, or it leans on the sentence before it.
DEPENDENT = 0.35
_PARTICULAR = regex.compile(r"\d|(?<=\p{Ll} )\p{Lu}\p{L}")
_DEPENDENT = regex.compile(
    r"(?i)[?？]$|^(?:it|its|that|they|their|these|those|he|she|his|her|such|however|but|you|your)\b"
)


def telling_terms(text: str) -> frozenset[str]:
    return frozenset(term for term in terms(text) if term not in STOP_TERMS and not term.isdigit())


def choose(groups: Sequence[Sequence[Sentence]], most: int) -> list[Sentence]:
    """The groups take turns, so each has a sentence while there is room. The result keeps their order."""
    told = [[(each, telling_terms(each.text)) for each in group] for group in groups]
    left = [{place for place, (_, own) in enumerate(group) if len(own) >= FEWEST_TERMS} for group in told]
    worths = [_worths(group) for group in told]
    chosen: dict[tuple[int, int], Sentence] = {}
    said: set[frozenset[str]] = set()
    for number in islice(cycle(range(len(groups))), most * len(groups)):
        group, worth = told[number], worths[number]
        places = sorted(place for place in left[number] if group[place][1] not in said)
        if places and len(chosen) < most:
            best = max(places, key=lambda place: _value(*group[place], worth))
            chosen[number, best], own = group[best]
            said.add(own)
            worth |= {term: worth[term] * SAID_ALREADY for term in own}
    return [chosen[key] for key in sorted(chosen)]


def _worths(group: Sequence[tuple[Sentence, frozenset[str]]]) -> dict[str, float]:
    """A word counts once for each source that has it, and a repeated sentence once."""
    distinct = {own: sentence.sources[0] for sentence, own in group}
    sources = Counter(term for term, *_ in {(t, s.source_id, s.page) for own, s in distinct.items() for t in own})
    return {term: math.log(1 + count) ** 2 for term, count in sources.items()}


def _value(sentence: Sentence, own: frozenset[str], worth: dict[str, float]) -> float:
    value = math.fsum(worth[term] for term in own) / math.pow(len(own), LENGTH_POWER)
    value *= WITH_PARTICULARS if _PARTICULAR.search(sentence.text) else 1
    return value * (DEPENDENT if _DEPENDENT.search(sentence.text) else 1)
