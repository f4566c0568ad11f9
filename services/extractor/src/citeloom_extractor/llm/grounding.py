"""Grounding: keeps the items of an LLM's reply whose words the source has, and counts the rest as dropped."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import regex

from citeloom_domain.parsed import Extent, ParsedDocument
from citeloom_domain.research.ontology import ClaimType
from citeloom_domain.text.names import name_key, plain_name
from citeloom_domain.text.sentences import sentences_around
from citeloom_extractor.llm.prose import Entity, Finding, ProseExtraction, Relation
from citeloom_extractor.mentions.model import Kind, Mention, NameCandidate, Occurrence
from citeloom_extractor.mentions.occurrences import LONGEST_NAME_WORDS

LONGEST_NAME = 100
LONGEST_PREDICATE = 80
# A few words are found in any text, and so prove nothing.
SHORTEST_CLAIM = 20
# Pronouns and the like, each of which would become one entity that connects every source.
_NO_NAME = regex.compile(r"(?i)\P{L}*|[a-z]|we|our|you|they|he|she|it|this|that|these|those|the|an|which|(?-i:us)")

# A model straightens quotes and dashes as it copies.
_STRAIGHT = str.maketrans("’‘“”„‐‑–—−", '\'\'"""-----')
# Scripts without spaces have no edges to their words.
_IN_WORD = r"[[\p{L}\p{M}\d]--[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}]]"
# A quote may not start or end inside a word, or inside a number, which would turn 6.5 into 6.
_WITHIN = regex.compile(rf"(?V1)(?<={_IN_WORD}){_IN_WORD}|(?<=\d)[.,]\d|(?<=\d[.,])\d")
_AROUND = ' \t\n"“”„….。'
# Each passage of a request is searched for every item of the reply.
_CACHED_PASSAGES = 64


class OpenRelation(NamedTuple):
    """An open relation. The two ends are keys of `Grounded.mentions`."""

    subject: str
    predicate: str
    object: str
    extent: Extent
    origin: str


class QuotedClaim(NamedTuple):
    """The sentence of a claim."""

    extent: Extent
    type: ClaimType
    origin: str


@dataclass
class Grounded:
    mentions: dict[str, Mention] = field(default_factory=dict)
    statements: list[OpenRelation] = field(default_factory=list)
    claims: list[QuotedClaim] = field(default_factory=list)
    # By "entities", "relations" and "claims".
    dropped: Counter[str] = field(default_factory=Counter)


def ground(parsed: ParsedDocument, extractions: Iterable[ProseExtraction]) -> Grounded:
    """An item must be found in the passages that its request held."""
    grounded = Grounded()
    for extraction in extractions:
        reader, reply = _Grounder(parsed, extraction, grounded), extraction.reply
        grounded.dropped += Counter(
            entities=sum(not reader.keep_entity(entity) for entity in reply.entities),
            relations=sum(not reader.keep_relation(relation) for relation in reply.relations),
            claims=sum(not reader.keep_claim(claim) for claim in reply.claims),
        )
    return grounded


class _Grounder:
    def __init__(self, parsed: ParsedDocument, extraction: ProseExtraction, grounded: Grounded) -> None:
        self._text = parsed.text
        self._extents = {each: (parsed.passages[each].start, parsed.passages[each].end) for each in extraction.passages}
        self._origin = extraction.origin
        self._grounded = grounded

    def keep_entity(self, entity: Entity) -> bool:
        places = self._places(entity.name) if _is_name(entity.name) else []
        for place in places:
            self._note(place, entity.kind)
        return bool(places)

    def keep_relation(self, relation: Relation) -> bool:
        """The quote must hold both ends, and each word of the predicate."""
        quote = next(iter(self._places(relation.quote)), None)
        if quote is None or not (_is_name(relation.subject) and _is_name(relation.object)):
            return False
        extent = self._sentences_around(quote)
        subject, target = (first_place(name, self._text, extent) for name in (relation.subject, relation.object))
        predicate = self._predicate(relation.predicate, extent)
        if not (subject and target and predicate) or name_key(relation.subject) == name_key(relation.object):
            return False
        ends = [self._note(Occurrence(quote.passage, *end), "topic") for end in (subject, target)]
        self._grounded.statements.append(OpenRelation(ends[0], predicate, ends[1], extent, self._origin))
        return True

    def keep_claim(self, claim: Finding) -> bool:
        quote = next(iter(self._places(claim.quote)), None)
        if quote is None or quote.end - quote.start < SHORTEST_CLAIM:
            return False
        self._grounded.claims.append(QuotedClaim(self._sentences_around(quote), claim.type, self._origin))
        return True

    def _places(self, words: str) -> list[Occurrence]:
        """Exact spellings come first, since the first place gives a name its case."""
        places = [
            Occurrence(passage, *place)
            for passage, extent in self._extents.items()
            for place in find_words(words, self._text, extent)
        ]
        return sorted(places, key=lambda place: self._text[place.start : place.end] != words)

    def _sentences_around(self, quote: Occurrence) -> Extent:
        """Widens a quote to whole sentences, since a part of one could leave out its "not"."""
        place = (quote.start, quote.end)
        return sentences_around(self._text, place, self._extents[quote.passage]) or place

    def _predicate(self, words: str, within: Extent) -> str | None:
        """Its words may stand apart, as in "led the survey with"."""
        if len(words) > LONGEST_PREDICATE:
            return None
        places = [first_place(word, self._text, within) for word in words.split()]
        return " ".join(self._text[slice(*place)] for place in places if place) if all(places) else None

    def _note(self, place: Occurrence, kind: Kind) -> str:
        name = " ".join(self._text[place.start : place.end].split())
        key = name_key(name)
        mention = self._grounded.mentions.setdefault(key, Mention(NameCandidate(name, kind, self._origin)))
        if place not in mention.occurrences:
            mention.occurrences.append(place)
        return key


def _is_name(name: str) -> bool:
    is_short = len(name) <= LONGEST_NAME and len(name.split()) <= LONGEST_NAME_WORDS
    return is_short and bool(plain_name(name)) and not _NO_NAME.fullmatch(name.strip())


def find_words(words: str, text: str, within: Extent) -> Iterator[Extent]:
    """Each place with these whole words, in any case and spacing."""
    wanted = _fold(words.strip(_AROUND))[0].strip()
    folded, offsets = _fold_passage(text[slice(*within)])
    found = folded.find(wanted) if wanted else -1
    while found >= 0:
        start, end = within[0] + offsets[found], within[0] + offsets[found + len(wanted) - 1] + 1
        if not (_WITHIN.match(text, start) or _WITHIN.match(text, end)):
            yield start, end
        found = folded.find(wanted, found + 1)


def first_place(words: str, text: str, within: Extent) -> Extent | None:
    return next(find_words(words, text, within), None)


def _fold(text: str) -> tuple[str, list[int]]:
    """With the offset in `text` of each character."""
    characters: list[str] = []
    offsets = []
    for offset, character in enumerate(text.translate(_STRAIGHT)):
        if not (character.isspace() and characters[-1:] == [" "]):
            # The first character alone, since İ has two in lower case.
            characters.append(" " if character.isspace() else character.lower()[0])
            offsets.append(offset)
    return "".join(characters), offsets


_fold_passage = lru_cache(maxsize=_CACHED_PASSAGES)(_fold)
