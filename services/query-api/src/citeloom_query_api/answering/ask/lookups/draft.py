"""What a lookup works with, and what it returns."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from citeloom_common.graph.store import Graph
from citeloom_common.jobs.job import Cause
from citeloom_common.stores import Workspace
from citeloom_domain.research.vocabulary import Vocabulary
from citeloom_query_api.answering.answers import Said
from citeloom_query_api.answering.questions.parser import Question
from citeloom_query_api.base.context import Context
from citeloom_query_api.retrieval.names.library import LibraryIndex
from citeloom_query_api.retrieval.names.subjects import LibraryPaper

# A list in a sentence names this many, and counts the rest.
MAX_LISTED = 8
# No answer has room for more, so the rest need no evidence.
MAX_FINDINGS = 30


class Pointer(NamedTuple):
    """Where a finding's words are: at a node, where a document first names an entity, or at a quote on a page."""

    node_id: str | None = None
    document_id: str | None = None
    entity_id: str | None = None
    page: int | None = None
    quote: str | None = None


class Finding(NamedTuple):
    text: str
    pointers: Sequence[Pointer]
    # What the user wrote needs no evidence.
    is_users: bool = False
    said: Sequence[Said] = ()


@dataclass
class Draft:
    # The most important comes first, since a long answer is cut short.
    findings: list[Finding] = field(default_factory=list)
    verdict: bool | None = None
    # What was sought and not found, and what else could be asked. Nothing can be quoted for these.
    notes: list[str] = field(default_factory=list)
    # The graph lacks the answer, so the text is searched next.
    is_lacking: bool = False
    # The user's insights, reading list entries and episodes that it repeats, and the sources of summaries.
    draws_on: list[str] = field(default_factory=list)
    warnings: list[Cause] = field(default_factory=list)


def lacking(note: str, verdict: bool | None = None) -> Draft:
    return Draft(verdict=verdict, notes=[note], is_lacking=True)


@dataclass(frozen=True)
class LookupContext:
    """What one question is looked up in, and who asks."""

    server: Context
    workspace: Workspace
    library: LibraryIndex
    vocabulary: Vocabulary
    user_id: str | None
    session_id: str | None

    @property
    def graph(self) -> Graph:
        return self.workspace.graph

    @property
    def hidden(self) -> list[str]:
        """The sources and papers that are being erased, or that the question's filter leaves out."""
        return self.library.hidden

    def paper(self, paper_id: str | None) -> LibraryPaper | None:
        return self.library.papers.get(paper_id or "")

    def papers(self, paper_ids: Iterable[str]) -> list[LibraryPaper]:
        """Oldest first, and without stubs or papers that are being erased."""
        wanted = set(paper_ids)
        return [paper for paper in self.library.papers.values() if paper.id in wanted]

    def name_of(self, paper_id: str | None) -> str:
        return str(self.paper(paper_id) or "another paper")


Lookup = Callable[[Question, LookupContext], Awaitable[Draft]]


def at_title(paper: LibraryPaper) -> Pointer:
    return Pointer(node_id=paper.header_id, document_id=paper.document_id)


def at_name(paper: LibraryPaper, entity_id: str) -> Pointer:
    return Pointer(document_id=paper.document_id, entity_id=entity_id)


def listed(items: Iterable[object], most: int = MAX_LISTED) -> str:
    texts = list(dict.fromkeys(map(str, items)))
    if len(texts) > most:
        texts[most:] = [f"{len(texts) - most} more"]
    return " and ".join(filter(None, (", ".join(texts[:-1]), *texts[-1:])))


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def quoted(text: str, longest: int = 600) -> str:
    text = " ".join(text.split())
    return f"“{text}”" if len(text) <= longest else f"“{text[:longest].rsplit(' ', 1)[0]}…”"


def no_paper(name: str) -> Draft:
    return lacking(f"The paper that {name} comes from is not in the library.")
