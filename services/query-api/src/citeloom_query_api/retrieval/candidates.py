"""What retrievers find and rankers score: episodes, chunks, sentences, facts and summaries."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime, tzinfo
from functools import cached_property
from typing import NamedTuple, TypeVar

from citeloom_common.vectors.index import Payload
from citeloom_domain.memory.summaries import SummaryKind, SummarySentence
from citeloom_domain.parsed import Box
from citeloom_domain.text.periods import Precision
from citeloom_domain.text.terms import terms
from citeloom_query_api.retrieval.model import ItemKind
from citeloom_query_api.retrieval.signals import RECALL_SIGNALS, Signals

AnyCandidate = TypeVar("AnyCandidate", bound="Candidate")


class Span(NamedTuple):
    begins: datetime
    ends: datetime

    def holds(self, moment: datetime) -> bool:
        return self.begins <= moment < self.ends

    def overlaps(self, other: "Span") -> bool:
        return self.begins < other.ends and other.begins < self.ends


EARLIEST, LATEST = datetime.min.replace(tzinfo=UTC), datetime.max.replace(tzinfo=UTC)
ALWAYS = Span(EARLIEST, LATEST)


class IndexMatch(NamedTuple):
    """A point of the vector index, found by keywords, by meaning or by both."""

    payload: Payload
    # Relative to the best of its search, which has 1.
    keywords: float = 0.0
    cosine: float = 0.0


class GraphMatch(NamedTuple):
    """An episode that an edge leads to, and the mark that it gets for that."""

    node_id: str
    signal: str
    value: float
    detail: str = ""


@dataclass(eq=False)
class Candidate:
    kind: ItemKind
    # The id that the API shows.
    id: str
    node_id: str
    text: str
    # The episodes or the document that it quotes, as nodes.
    source_ids: list[str]
    episode_ids: list[str] = field(default_factory=list)
    document_id: str | None = None
    page: int | None = None
    title: str | None = None
    speaker: str | None = None
    # In the writer's own zone.
    occurred_at: datetime | None = None
    # What the user has corrected its statements to. It is never shown without them.
    corrections: list[str] = field(default_factory=list)
    # Facts that it states in a withheld sentence. They count as its words, so that they are still found through it.
    unquoted: list[str] = field(default_factory=list)
    found_by: IndexMatch | None = None
    # How well its own words fit the query, from 0 to 1.
    match: float = 0.0
    # The weights by which it is scored.
    signals: Signals = field(default_factory=lambda: RECALL_SIGNALS)
    # For each signal, a value from 0 to 1, and a detail for its reason, such as a name.
    values: dict[str, float] = field(default_factory=dict)
    details: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.score = sum(self.signals[signal].weight * value for signal, value in self.values.items())

    def mark(self, signal: str, value: float, detail: str = "") -> None:
        """The strongest mark of a signal stands."""
        if value > (earlier := self.values.get(signal, 0.0)):
            self.values[signal] = value
            self.score += self.signals[signal].weight * (value - earlier)
            if detail:
                self.details[signal] = detail

    def value(self, signal: str) -> float:
        return self.values.get(signal, 0.0)

    @property
    def document_ids(self) -> set[str]:
        """All the documents that it quotes."""
        return {self.document_id} if self.document_id else set()

    @cached_property
    def terms(self) -> list[str]:
        title = self.title if self.kind in ("episode", "summary") else None
        return terms(" ".join((title or "", self.text, *self.unquoted)))

    @cached_property
    def term_set(self) -> frozenset[str]:
        return frozenset(self.terms)


@dataclass(eq=False)
class EpisodeCandidate(Candidate):
    """One passage of an episode, which is all of a short one."""

    is_message: bool = True
    role: str = "user"
    session_id: str | None = None
    # The node of the turn before it in its session, where that has been read.
    previous_id: str | None = None
    is_opener: bool = False
    is_pinned: bool = False
    names: list[str] = field(default_factory=list)
    # When each of the facts that it states was true. Empty for a text episode, which says too much else.
    stated: list[Span] = field(default_factory=list)


@dataclass(eq=False)
class ChunkCandidate(Candidate):
    block_kind: str = "paragraph"
    # With the blanks of deleted facts, so that it runs from `start` to `end`.
    stored_text: str = ""
    start: int = 0
    end: int = 0
    box: Box | None = None
    heading: str | None = None
    # Its document's. `title` falls back on the file's name, and `document_title` does not.
    document_title: str | None = None
    filename: str = ""
    year: int | None = None
    paper_id: str | None = None
    # Of the entities that the query names: the ids of those that it mentions, and whether its paper introduces each.
    mentioned: dict[str, bool] = field(default_factory=dict)


@dataclass(eq=False, kw_only=True)
class SentenceCandidate(Candidate):
    chunk: ChunkCandidate


@dataclass(eq=False)
class FactCandidate(Candidate):
    # Facts of one slot can replace each other.
    slot: str = ""
    subject: str = ""
    held: Span = ALWAYS
    precision: Precision = "instant"
    zone: tzinfo | None = UTC
    origin: str = "user"
    strength: float = 1.0
    # Its subject is the one who said it.
    is_own: bool = False
    assertion_ids: list[str] = field(default_factory=list)
    # The episodes and chunks that state it, as nodes.
    stated_in: list[str] = field(default_factory=list)


@dataclass(eq=False)
class SummaryCandidate(Candidate):
    """Those sentences of a summary that are to be shown."""

    of_kind: SummaryKind = "community"
    level: int = 0
    size: int = 0
    sentences: list[SummarySentence] = field(default_factory=list)

    @property
    def document_ids(self) -> set[str]:
        return {source.document_id for each in self.sentences for source in each.sources if source.document_id}

    def keep(self, sentences: list[SummarySentence]) -> None:
        sources = [source for each in sentences for source in each.sources]
        self.sentences, self.text = sentences, " ".join(map(_with_voice, sentences))
        self.episode_ids = list(dict.fromkeys(each.episode_id for each in sources if each.episode_id))
        self.document_id, self.page = next(((e.document_id, e.page) for e in sources if e.document_id), (None, None))


def _with_voice(sentence: SummarySentence) -> str:
    """An extracted sentence may say "I" or "we"."""
    source = sentence.sources[0]
    voice = source.speaker or source.title
    return f"({voice}) {sentence.text}" if voice and sentence.text.split() == source.quote.split() else sentence.text


def best_by_node(candidates: Iterable[AnyCandidate]) -> dict[str, AnyCandidate]:
    """Of an episode's passages, the one that matches best stands for it."""
    return {each.node_id: each for each in sorted(candidates, key=lambda each: each.match)}


def best_first(candidates: Iterable[AnyCandidate]) -> list[AnyCandidate]:
    return sorted(candidates, key=lambda each: (-each.score, each.node_id, each.text))
