"""Choosing the sentences that best stand for some texts, with no model.

A sentence is worth the words that it shares with the other texts, and its particulars. A word that has been said
already is worth less, so that each choice adds something.
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import cycle, islice

import regex

from citeloom_domain.memory.summaries import SummarySentence
from citeloom_domain.text.lexicon import VAGUE_WORDS
from citeloom_domain.text.terms import STOP_TERMS, terms

MIN_TERMS = 2
# What a word is still worth once a chosen sentence has it.
SAID_ALREADY = 0.25
# A longer sentence has more words, and is worth more only by this power of their number.
LENGTH_POWER = 0.5
# Over 1, it favours the words that many texts have.
SHARING_POWER = 1.5
WITH_PARTICULARS = 1.3
# It asks, it leans on the sentence before it, it speaks to someone, or it is an aside in brackets.
DEPENDENT = 0.35
# For each word that is only praise or encouragement.
VAGUE = 0.8
VAGUE_TERMS = frozenset(terms(" ".join(VAGUE_WORDS)))
_PARTICULAR = regex.compile(r"\d+|(?<=\p{Ll} )\p{Lu}\p{L}+")
_DEPENDENT = regex.compile(
    r"(?i)[?？]$|^[(\[]|\b(?:you|your|let['’]s)\b"
    r"|^(?:it|its|that|they|their|these|those|he|she|his|her|such|however|but|and)\b"
)


def content_terms(text: str) -> frozenset[str]:
    return frozenset(term for term in terms(text) if term not in STOP_TERMS and not term.isdigit())


def names_of_speakers(groups: Iterable[Iterable[SummarySentence]]) -> frozenset[str]:
    speakers = {source.speaker or "" for group in groups for each in group for source in each.sources}
    return frozenset(terms(" ".join(speakers)))


def distinctive_terms(text: str, speakers: frozenset[str] = frozenset()) -> frozenset[str]:
    """Those that tell one matter from another. People who talk name each other whatever it is about."""
    return content_terms(text) - VAGUE_TERMS - speakers


def select_sentences(groups: Sequence[Sequence[SummarySentence]], most: int) -> list[SummarySentence]:
    """The groups take turns, so each has a sentence while there is room. The result keeps their order."""
    speakers = names_of_speakers(groups)
    told = [[(each, distinctive_terms(each.text, speakers)) for each in group] for group in groups]
    left = [{place for place, (_, own) in enumerate(group) if len(own) >= MIN_TERMS} for group in told]
    worths = [_worths(group) for group in told]
    forms = [[_form(*each) for each in group] for group in told]
    chosen: dict[tuple[int, int], SummarySentence] = {}
    said: set[frozenset[str]] = set()
    for number in islice(cycle(range(len(groups))), most * len(groups)):
        group, worth = told[number], worths[number]
        places = sorted(place for place in left[number] if group[place][1] not in said)
        if places and len(chosen) < most:
            best = max(places, key=lambda place: forms[number][place] * _value(group[place][1], worth))
            chosen[number, best], own = group[best]
            said.add(own)
            worth |= {term: worth[term] * SAID_ALREADY for term in own}
    return [chosen[key] for key in sorted(chosen)]


def _worths(group: Sequence[tuple[SummarySentence, frozenset[str]]]) -> dict[str, float]:
    """A word counts once for each source that has it, and a repeated sentence once."""
    distinct = {own: sentence.sources[0] for sentence, own in group}
    sources = Counter(term for term, *_ in {(t, s.source_id, s.page) for own, s in distinct.items() for t in own})
    return {term: math.log(1 + count) ** SHARING_POWER for term, count in sources.items()}


def _value(own: frozenset[str], worth: dict[str, float]) -> float:
    return math.fsum(worth[term] for term in own) / math.pow(len(own), LENGTH_POWER)


def _form(sentence: SummarySentence, own: frozenset[str]) -> float:
    """How well it would stand alone, whatever it is about."""
    particulars = _PARTICULAR.findall(sentence.text)
    form = WITH_PARTICULARS if any(each.isdigit() or own.intersection(terms(each)) for each in particulars) else 1
    form *= math.pow(VAGUE, len(VAGUE_TERMS.intersection(terms(sentence.text))))
    return form * (DEPENDENT if _DEPENDENT.search(sentence.text) else 1)
