"""Cutting a conversation into clusters of turns on one topic.

A cluster does not depend on the turns before it, so cutting can restart at the first turn of any cluster.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cached_property

import numpy as np

from citeloom_common.embedding.lengths import normalised
from citeloom_consolidator.summaries.extractive import content_terms
from citeloom_domain.memory.episodes import time_of
from citeloom_domain.memory.markers import without_recalled
from citeloom_domain.text.terms import terms

# A cluster closes once it exceeds the maximum, and gets a synthesis only if it has the minimum.
MIN_MEMORIES, MAX_MEMORIES = 3, 10
# A turn stays with a cluster that has this many of its words, or this share of them.
SHARED_WORDS, SHARED_SHARE = 3, 1 / 3
# Or if it has this mean cosine with the cluster's turns. One shared word, or a leading pronoun, lowers the bar.
CLOSE, CLOSE_WITH_A_HINT = 0.16, 0.1
# A turn with fewer content words cannot start a new topic.
WORDS_TO_DRIFT = 2
_REFERS_BACK = re.compile(r"(?i)^\W*(?:(?:\w+,? ){0,2})(?:it|its|he|his|him|she|her|they|their|them|that)\b")


@dataclass
class ClusterTurn:
    id: str
    position: str
    role: str
    text: str
    # Each concept's phrase by its id, and the ids of the entities that it names.
    concepts: dict[str, str]
    entity_ids: Collection[str] = ()
    # Set only if the turn is a memory.
    vector: Sequence[float] = ()

    @cached_property
    def words(self) -> frozenset[str]:
        return content_terms(without_recalled(self.text))

    @property
    def is_memory(self) -> bool:
        """Small talk has no concepts, and an assistant's words are no evidence."""
        return self.role != "assistant" and bool(self.concepts)


@dataclass
class Cluster:
    turns: list[ClusterTurn] = field(default_factory=list)
    is_closed: bool = False
    _node_ids: set[str] = field(default_factory=set)
    _words: set[str] = field(default_factory=set)

    def add(self, turn: ClusterTurn) -> None:
        self.turns.append(turn)
        self._node_ids |= {*turn.concepts, *turn.entity_ids}
        self._words |= turn.words
        self.is_closed = len(self.turns) > MAX_MEMORIES

    def add_reply(self, reply: ClusterTurn) -> None:
        """Adds only a reply's key phrases. All its words would match any next turn, and hide a change of topic."""
        self._words.update(terms(" ".join(reply.concepts.values())))

    def fits(self, turn: ClusterTurn) -> bool:
        shared = len(turn.words & self._words)
        if self._node_ids & {*turn.concepts, *turn.entity_ids}:
            return True
        if shared and shared >= min(SHARED_WORDS, SHARED_SHARE * len(turn.words)):
            return True
        mean = normalised(np.asarray([each.vector for each in self.turns])).mean(axis=0)
        cosine = float(mean @ normalised(np.asarray(turn.vector)))
        return cosine >= (CLOSE_WITH_A_HINT if shared or _REFERS_BACK.match(turn.text) else CLOSE)


def cut_clusters(turns: Sequence[ClusterTurn], idle: timedelta, ends: Collection[str] = ()) -> list[Cluster]:
    """`turns` are in order. A pause of `idle` also closes a cluster, as does each position in `ends`."""
    clusters: list[Cluster] = []
    for before, turn in zip([None, *turns], turns, strict=False):
        current = clusters[-1] if clusters and not clusters[-1].is_closed else None
        if current and before and _is_break(before, turn, idle, ends):
            current.is_closed, current = True, None
        if not turn.is_memory:
            if current:
                current.add_reply(turn)
        elif current and current.fits(turn):
            current.add(turn)
        elif current is None or len(turn.words) >= WORDS_TO_DRIFT:
            if current:
                current.is_closed = True
            clusters.append(Cluster())
            clusters[-1].add(turn)
    return clusters


def _is_break(before: ClusterTurn, turn: ClusterTurn, idle: timedelta, ends: Collection[str]) -> bool:
    is_pause = time_of(turn.position) - time_of(before.position) >= idle
    return is_pause or any(before.position <= end < turn.position for end in ends)
