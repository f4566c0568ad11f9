"""What an item is about. It keeps ids, which still resolve after a merge or when a stub becomes a paper."""

from collections.abc import Iterable

from citeloom_common.graph.store import Row, queries_beside
from citeloom_common.stores import Workspace
from citeloom_query_api.answering.answers import About
from citeloom_query_api.library.entities import find_by_id
from citeloom_query_api.library.papers.records import find_paper_id
from citeloom_query_api.library.visibility import hidden_sources
from citeloom_query_api.retrieval.names.subjects import KINDS

QUERIES = queries_beside(__file__)


class Links:
    def __init__(self, nodes: dict[str, Row]) -> None:
        self.nodes = nodes

    @classmethod
    async def resolve(cls, workspace: Workspace, ids: Iterable[str]) -> "Links":
        wanted, hidden = sorted(set(ids)), await hidden_sources(workspace)

        async def read(ids: Iterable[str]) -> dict[str, Row]:
            rows = await workspace.graph.rows(QUERIES["name_nodes"], ids=list(ids), hidden=hidden)
            return {row["id"]: row for row in rows}

        nodes = await read(wanted)
        moved = {old: new for old in wanted if old not in nodes and (new := await _redirect(workspace, old))}
        targets = await read(moved.values()) if moved else {}
        return cls(nodes | {old: targets[new] for old, new in moved.items() if new in targets})

    def about(self, ids: Iterable[str]) -> list[About]:
        nodes = {node["id"]: node for each in ids if (node := self.nodes.get(each))}
        return [About(id=node["id"], name=node["name"], kind=_kind(node)) for node in nodes.values()]


async def _redirect(workspace: Workspace, old: str) -> str | None:
    entity = await find_by_id(workspace.graph, old)
    return entity.id if entity else await find_paper_id(workspace, old)


def _kind(node: Row) -> str:
    return "paper" if node["in_library"] is not None else KINDS.get(node["type"], (node["type"] or "entity").lower())


async def links_of(workspace: Workspace, rows: list[Row]) -> Links:
    return await Links.resolve(workspace, (each for row in rows for each in row["item"]["about_ids"]))
