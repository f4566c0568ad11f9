"""The associations that one episode supports: co-occurring, causal, semantic and temporal."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import regex

from citeloom_common.graph.store import Row
from citeloom_domain.ids import digest
from citeloom_domain.memory.markers import without_recalled
from citeloom_domain.memory.tiers import AssociationKind
from citeloom_domain.text.sentences import split_sentences

# The weight of one support. A stated cause is the strongest evidence, and mere order the weakest.
STEP_WEIGHTS: dict[AssociationKind, float] = {"causal": 0.5, "co_occurrence": 0.3, "semantic": 0.3, "temporal": 0.2}
DIRECTED = ("causal", "temporal")

_CONNECTIVE = regex.compile(
    r"(?i)\b(?:(?P<backward>because|due to|owing to|thanks to|as a result of|(?:caused|triggered|brought on) by"
    r"|(?:result(?:s|ed)?|stem(?:s|med)?) from)"
    r"|caus(?:e[sd]?|ing)|trigger(?:s|ed)|(?:leads?|led|leading) to|result(?:s|ed|ing)? in|(?:gives?|gave) me"
    r"|therefore|hence|(?:which|that) is why|(?<=, )so(?! (?:far|much|many|long)\b))\b"
)
_DOUBTED = regex.compile(r"(?i)\b(?:if|whether|might|may|maybe|perhaps|could)\b|[?？]$")
# A negation denies the cause only just before the connective. Elsewhere it is part of the cause or the effect.
_DENIED = regex.compile(r"(?i)(?:\b(?:not|never|cannot)|n['’]t)\s+(?:\w+ly\s+)?$")
_NOUN = regex.compile(r"(?i)\b(?:the|an?|good|no)\s+$")


class Association(NamedTuple):
    kind: AssociationKind
    start: str
    end: str

    @classmethod
    def of(cls, kind: AssociationKind, one: str, other: str) -> "Association":
        return cls(kind, one, other) if kind in DIRECTED or one < other else cls(kind, other, one)

    @property
    def id(self) -> str:
        """It contains the id of its start concept, through which the edge is looked up."""
        return f"association_{self.start.removeprefix('concept_')}_{digest(self.kind, self.end)}"


def supported_by(episode: Row) -> Iterator[tuple[Association, str]]:
    """Each association with its support: the ids of the one or two episodes that it rests on."""
    own, ids = episode["id"], _best_first(episode)
    for one, other in combinations(ids, 2):
        yield Association.of("co_occurrence", one, other), own
    tags = episode["tags"]
    for cause, effect in causes(without_recalled(episode["text"]), [tag["phrase"] for tag in tags]):
        yield Association("causal", tags[cause]["id"], tags[effect]["id"]), own
    for related in episode["related"]:
        yield from _across("semantic", episode, related)
    for earlier in episode["earlier"]:
        yield from _across("temporal", earlier, episode)
    for later in episode["later"]:
        yield from _across("temporal", episode, later)


def _best_first(episode: Row) -> list[str]:
    return [tag["id"] for tag in sorted(episode["tags"], key=lambda tag: (-tag["weight"], tag["id"]))]


def _across(kind: AssociationKind, first: Row, second: Row) -> Iterator[tuple[Association, str]]:
    """Associates the best concept of each episode that the other episode lacks."""
    firsts, seconds = _best_first(first), _best_first(second)
    ones, others = [each for each in firsts if each not in seconds], [each for each in seconds if each not in firsts]
    if ones and others:
        yield Association.of(kind, ones[0], others[0]), " ".join(sorted((first["id"], second["id"])))


def causes(text: str, phrases: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Indexes into `phrases` of each cause and its effect: the nearest on each side of a connective in one sentence."""
    if len(phrases) > 1 and _CONNECTIVE.search(text):
        for start, end in split_sentences(text):
            if not _DOUBTED.search(text[start:end]):
                yield from _in_sentence(text[start:end], phrases)


def _in_sentence(sentence: str, phrases: Sequence[str]) -> Iterator[tuple[int, int]]:
    places = sorted(
        (match.start(), match.end(), number)
        for number, phrase in enumerate(phrases)
        for match in regex.finditer(rf"(?i)\b{regex.escape(phrase)}\b", sentence)
    )
    for link in _CONNECTIVE.finditer(sentence):
        # A phrase is a run of content words, so it may have taken in the verb: "coffee causes headaches".
        before = [number for start, _, number in places if start < link.start()]
        after = [number for _, end, number in places if end > link.end()]
        lead = sentence[: link.start()]
        if before and after and before[-1] != after[0] and not (_DENIED.search(lead) or _NOUN.search(lead)):
            yield (after[0], before[-1]) if link["backward"] else (before[-1], after[0])
