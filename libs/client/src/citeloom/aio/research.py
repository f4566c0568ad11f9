"""Calls on the research graph. An option that is None has the server's default."""

from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

from citeloom import types
from citeloom.aio.connection import Connection
from citeloom.wire import path_of

# The most that the server sends at once. Edges are many and small.
EDGES_PER_PAGE = 1000


class ResearchCalls(Connection):
    def papers(
        self, *, in_library: bool = True, collections: list[str] | None = None, tags: list[str] | None = None
    ) -> AsyncIterator[types.PaperSummary]:
        return self._list("/papers", in_library=in_library, collection=collections, tag=tags)

    async def paper(self, paper_id: str) -> types.Paper:
        return await self._get(path_of("papers", paper_id))

    def entities(self, entity_type: str | None = None, *, name: str | None = None) -> AsyncIterator[types.Entity]:
        """All of one type, or all that a name may mean."""
        return self._list("/entities", type=entity_type, name=name)

    async def entity(self, entity_id: str) -> types.EntityInFamily:
        return await self._get(path_of("entities", entity_id))

    def nodes(self, node_type: str | None = None, *, document_id: str | None = None) -> AsyncIterator[types.Node]:
        return self._list("/graph/nodes", type=node_type, document_id=document_id)

    async def node(self, node_id: str) -> types.Node:
        return await self._get(path_of("graph", "nodes", node_id))

    def edges(self, edge_type: str | None = None, *, node_id: str | None = None) -> AsyncIterator[types.Edge]:
        return self._list("/graph/edges", type=edge_type, node_id=node_id, limit=EDGES_PER_PAGE)

    async def relation(self, paper_id: str, other_id: str) -> types.Relation:
        return await self._get(path_of("papers", paper_id, "relation", other_id))

    async def lineage(self, method: str, *, depth: int | None = None) -> types.Lineage:
        return await self._get("/lineage", method=method, depth=depth)

    async def leaderboard(
        self, dataset: str, *, metric: str | None = None, split: str | None = None, subset: str | None = None
    ) -> types.Leaderboard:
        return await self._get("/leaderboard", dataset=dataset, metric=metric, split=split, subset=subset)

    def disagreements(self, link_type: str | None = None, *, paper_id: str | None = None) -> AsyncIterator[types.Link]:
        return self._list("/disagreements", type=link_type, paper_id=paper_id)

    async def check_citations(self, paper_id: str, *, min_score: float | None = None) -> types.CitationCheck:
        return await self._get(path_of("papers", paper_id, "citation-check"), min_score=min_score)

    async def check_draft(self, path: Path | str, *, min_score: float | None = None) -> types.CitationCheck:
        """The file is not added to the library."""
        return await self._upload("/citation-check", path, min_score=min_score)

    def citation_map(self) -> AsyncIterator[types.Citer]:
        return self._list("/citation-map")

    def influence(self, *, with_stubs: bool = False) -> AsyncIterator[types.Influence]:
        return self._list("/influence", with_stubs=with_stubs)

    def wanted_papers(self, *, min_citations: int | None = None) -> AsyncIterator[types.WantedPaper]:
        return self._list("/wanted-papers", min_citations=min_citations)

    def gaps(
        self, kind: str | None = None, *, dataset: str | None = None, method: str | None = None
    ) -> AsyncIterator[types.Gap]:
        return self._list("/gaps", kind=kind, dataset=dataset, method=method)

    def bridge_authors(self) -> AsyncIterator[types.Bridge]:
        return self._list("/authors/bridges")

    def author_groups(self) -> AsyncIterator[types.Group]:
        return self._list("/authors/groups")

    async def affiliations(self, author: str) -> types.History:
        return await self._get("/authors/affiliations", author=author)

    def held_results(self) -> AsyncIterator[types.HeldResults]:
        return self._list("/review/results")

    def near_misses(self, entity_type: str | None = None) -> AsyncIterator[types.NearMiss]:
        """Pairs of names that may be one thing."""
        return self._list("/review/names", type=entity_type)

    async def edit(self, action: str, **fields: Any) -> types.Edit:
        """As in `edit("rename", id=entity_id, name="Quillnet")`."""
        # The server may have stored an edit whose answer was lost, and a repeat would store a second one.
        return await self._call_once("POST", "/edits", {"json": {"action": action, **fields}})

    def edits(self) -> AsyncIterator[types.Edit]:
        return self._list("/edits")

    async def undo_edit(self, edit_id: str) -> None:
        await self._call("DELETE", path_of("edits", edit_id))
