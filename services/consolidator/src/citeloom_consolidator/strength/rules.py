"""The associations that one episode bears out."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from citeloom_common.consolidation.tiers import AssociationKind
from citeloom_common.graph.store import Row
from citeloom_consolidator.strength.causes import causes
from citeloom_domain.ids import digest
from citeloom_domain.memory.recalled import without_recalled

# The weight that one occurrence gives. A stated cause says most, and mere order least.
STEPS: dict[AssociationKind, float] = {"causal": 0.5, "co_occurrence": 0.3, "semantic": 0.3, "temporal": 0.2}
DIRECTED = ("causal", "temporal")


class Pair(NamedTuple):
    kind: AssociationKind
    start: str
    end: str

    @classmethod
    def of(cls, kind: AssociationKind, one: str, other: str) -> "Pair":
        return cls(kind, one, other) if kind in DIRECTED or one < other else cls(kind, other, one)

    @property
    def id(self) -> str:
        """It holds its first concept's, by which it is found."""
        return f"association_{self.start.removeprefix('concept_')}_{digest(self.kind, self.end)}"


def borne_out_by(episode: Row) -> Iterator[tuple[Pair, str]]:
    """Each with its support, which is the ids of the one or two episodes that it needs."""
    own, ids = episode["id"], _best_first(episode)
    for one, other in combinations(ids, 2):
        yield Pair.of("co_occurrence", one, other), own
    tags = episode["tags"]
    for cause, effect in causes(without_recalled(episode["text"]), [tag["phrase"] for tag in tags]):
        yield Pair("causal", tags[cause]["id"], tags[effect]["id"]), own
    for related in episode["related"]:
        yield from _across("semantic", episode, related)
    for earlier in episode["earlier"]:
        yield from _across("temporal", earlier, episode)
    for later in episode["later"]:
        yield from _across("temporal", episode, later)


def _best_first(episode: Row) -> list[str]:
    return [tag["id"] for tag in sorted(episode["tags"], key=lambda tag: (-tag["weight"], tag["id"]))]


def _across(kind: AssociationKind, first: Row, second: Row) -> Iterator[tuple[Pair, str]]:
    """The best concept of each that the other lacks."""
    firsts, seconds = _best_first(first), _best_first(second)
    ones, others = [each for each in firsts if each not in seconds], [each for each in seconds if each not in firsts]
    if ones and others:
        yield Pair.of(kind, ones[0], others[0]), " ".join(sorted((first["id"], second["id"])))
