"""What a retrieval may find. Every filter is defined here."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from citeloom_common.stores import Workspace
from citeloom_domain.memory import keys
from citeloom_query_api.library.visibility import Narrowed
from citeloom_query_api.retrieval.candidates import Candidate, ChunkCandidate


@dataclass(frozen=True)
class RetrievalScope:
    """The library, one user's memory, or both."""

    # It may be narrowed to some collections and tags.
    workspace: Workspace
    user_id: str | None = None
    library: bool = True
    document_ids: frozenset[str] | None = None
    # Inclusive. A bound leaves out the chunks of documents with no year.
    year_from: int | None = None
    year_to: int | None = None
    # The nodes of episodes that the caller shows already, such as the query's own.
    left_out: frozenset[str] = frozenset()

    @cached_property
    def user(self) -> str | None:
        """The user's key."""
        return None if self.user_id is None else keys.user_key(self.user_id)

    @property
    def owners(self) -> list[str]:
        """The keys of those whose episodes, chunks, facts and summaries may be found."""
        has_documents = self.library and self._documents != frozenset()
        return [*([self.user] if self.user else []), *([keys.LIBRARY] if has_documents else [])]

    @property
    def chunk_filter(self) -> dict[str, Any]:
        """For the vector index, so that chunks outside the scope take none of a search's places."""
        source_ids = None if self._documents is None else sorted(self._documents)
        return {"source_ids": source_ids, "year_from": self.year_from, "year_to": self.year_to}

    def admits(self, candidate: Candidate) -> bool:
        """Checks what the index cannot: summaries, and whatever was reached through the graph."""
        if self._documents is not None and not candidate.document_ids <= self._documents:
            return False
        return not isinstance(candidate, ChunkCandidate) or self._admits_year(candidate.year)

    def _admits_year(self, year: int | None) -> bool:
        if year is None:
            return self.year_from is None and self.year_to is None
        return (self.year_from is None or self.year_from <= year) and (self.year_to is None or year <= self.year_to)

    @cached_property
    def _documents(self) -> frozenset[str] | None:
        """None for all of them."""
        if not isinstance(self.workspace, Narrowed):
            return self.document_ids
        narrowed = self.workspace.document_ids
        return narrowed if self.document_ids is None else narrowed & self.document_ids
