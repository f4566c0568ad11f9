"""Extractive summaries: selecting the sentences that best represent some texts, with no model.

A sentence scores by the words that it shares with the other texts, and by its names and numbers. A word that a
selected sentence already has loses salience, so that each further sentence adds something.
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
# The share of its salience that a word keeps once a selected sentence has it.
SAID_ALREADY = 0.25
# A sentence's score is divided by its number of words to this power.
LENGTH_POWER = 0.5
# An exponent above 1 favours the words that many texts share.
SHARING_POWER = 1.5
WITH_PARTICULARS = 1.3
# The factor for a sentence that cannot stand alone: a question, a back-reference, an address or an aside.
DEPENDENT = 0.35
# The factor for each word of mere praise or encouragement.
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
    """Content terms without vague words and speakers' names, which occur whatever the topic is."""
    return content_terms(text) - VAGUE_TERMS - speakers


def select_sentences(groups: Sequence[Sequence[SummarySentence]], most: int) -> list[SummarySentence]:
    """Selects from the groups in turn, so each gets a sentence while there is room. The result keeps their order."""
    speakers = names_of_speakers(groups)
    with_terms = [[(each, distinctive_terms(each.text, speakers)) for each in group] for group in groups]
    left = [{place for place, (_, own) in enumerate(group) if len(own) >= MIN_TERMS} for group in with_terms]
    saliences = [_saliences(group) for group in with_terms]
    forms = [[_form(*each) for each in group] for group in with_terms]
    chosen: dict[tuple[int, int], SummarySentence] = {}
    said: set[frozenset[str]] = set()
    for number in islice(cycle(range(len(groups))), most * len(groups)):
        group, salience = with_terms[number], saliences[number]
        places = sorted(place for place in left[number] if group[place][1] not in said)
        if places and len(chosen) < most:
            best = max(places, key=lambda place: forms[number][place] * _score(group[place][1], salience))
            chosen[number, best], own = group[best]
            said.add(own)
            salience |= {term: salience[term] * SAID_ALREADY for term in own}
    return [chosen[key] for key in sorted(chosen)]


def _saliences(group: Sequence[tuple[SummarySentence, frozenset[str]]]) -> dict[str, float]:
    """A word counts once for each source that has it, and a repeated sentence once."""
    distinct = {own: sentence.sources[0] for sentence, own in group}
    sources = Counter(term for term, *_ in {(t, s.source_id, s.page) for own, s in distinct.items() for t in own})
    return {term: math.log(1 + count) ** SHARING_POWER for term, count in sources.items()}


def _score(own: frozenset[str], salience: dict[str, float]) -> float:
    return math.fsum(salience[term] for term in own) / math.pow(len(own), LENGTH_POWER)


def _form(sentence: SummarySentence, own: frozenset[str]) -> float:
    """How well a sentence would stand alone, whatever its topic."""
    particulars = _PARTICULAR.findall(sentence.text)
    form = WITH_PARTICULARS if any(each.isdigit() or own.intersection(terms(each)) for each in particulars) else 1
    form *= math.pow(VAGUE, len(VAGUE_TERMS.intersection(terms(sentence.text))))
    return form * (DEPENDENT if _DEPENDENT.search(sentence.text) else 1)
