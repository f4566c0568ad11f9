"""From the ids in a request to what outlives them: names, keys, and a cell's page and words."""

import uuid
from typing import NamedTuple

from citeloom_common import dirty
from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Row
from citeloom_common.names import ENTITY_PREFIX, name_key, other_sense
from citeloom_common.paper_keys import PAPER_PREFIX
from citeloom_common.research import edits
from citeloom_common.stores import Workspace
from citeloom_query_api.documents.library import read_properties
from citeloom_query_api.edits import requests
from citeloom_query_api.entities.finding import find_by_id
from citeloom_query_api.papers.reading import require_paper_id
from citeloom_query_api.problems import Problem, invalid, not_found

QUERIES = queries_beside(__file__)


class Anchored(NamedTuple):
    change: edits.Change
    # A document's id, or LIBRARY with the keys to derive again.
    scope: str = edits.LIBRARY
    dirty_keys: tuple[str, ...] = ()


async def anchor(workspace: Workspace, request: requests.EditRequest) -> Anchored:
    match request:
        case requests.Merge() if request.ids[0].startswith(PAPER_PREFIX):
            return await _merge_papers(workspace, request)
        case requests.Merge():
            return await _merge_entities(workspace, request)
        case requests.SplitOff() if request.id.startswith(PAPER_PREFIX):
            return await _split_paper(workspace, request)
        case requests.SplitOff():
            return await _split_entity(workspace, request)
        case requests.Rename():
            key = await _entity_key(workspace, request.id)
            return await _of_entities(workspace, edits.RenameEntity(key=key, name=request.name), [key])
        case requests.CorrectHeader():
            return await _correct_header(workspace, request)
        case requests.CorrectCell():
            return await _correct_cell(workspace, request)


async def _entity_key(workspace: Workspace, entity_id: str) -> str:
    entity = await find_by_id(workspace.graph, entity_id)
    if entity is None:
        raise not_found("entity")
    return entity.id.removeprefix(ENTITY_PREFIX)


async def _names(workspace: Workspace, key: str, source_ids: list[str]) -> list[Row]:
    return await workspace.graph.rows(QUERIES["read_names_of_entity"], id=ENTITY_PREFIX + key, source_ids=source_ids)


async def _of_entities(workspace: Workspace, change: edits.Change, keys: list[str]) -> Anchored:
    names = {row["name_key"] for key in keys for row in await _names(workspace, key, [])}
    return Anchored(change, dirty_keys=tuple(dirty.dirty_keys(dirty.NAME, sorted({*keys, *names}))))


async def _merge_entities(workspace: Workspace, request: requests.Merge) -> Anchored:
    keys = list(dict.fromkeys([await _entity_key(workspace, each) for each in request.ids]))
    if len(keys) == 1:
        raise Problem(409, "already_one", "These ids name one entity already.")
    return await _of_entities(workspace, edits.MergeEntities(keys=keys), keys)


async def _split_entity(workspace: Workspace, request: requests.SplitOff) -> Anchored:
    key = await _entity_key(workspace, request.id)
    rows = await _names(workspace, key, request.document_ids)
    asked = set(map(name_key, request.names))
    taken = [row for row in rows if not asked or name_key(row["name"]) in asked]
    taken = [row for row in taken if row["source_ids"] or not request.document_ids]
    if unknown := [name for name in request.names if name_key(name) not in {name_key(row["name"]) for row in taken}]:
        raise invalid(f"The entity is not called “{unknown[0]}” there.")
    if unknown := sorted(set(request.document_ids).difference(*(row["source_ids"] for row in taken))):
        raise invalid(f"{unknown[0]} does not mention the entity.")
    moving = sum(len(row["source_ids"]) if request.document_ids else row["mentions"] for row in taken)
    if moving == sum(row["mentions"] for row in rows):
        raise invalid("That would take all of the entity's mentions. Leave some behind, or rename it.")
    name_keys = sorted({row["name_key"] for row in taken})
    new_key = other_sense(name_keys[0], uuid.uuid4().hex[:12])
    change = edits.SplitEntity(name_keys=name_keys, source_ids=request.document_ids, key=new_key)
    return await _of_entities(workspace, change, [key])


async def _paper(workspace: Workspace, paper_id: str) -> Row:
    current = await require_paper_id(workspace, paper_id)
    row = await workspace.graph.first(QUERIES["read_keys_of_paper"], id=current)
    if row is None:
        raise not_found("paper")
    return row | {"id": current}


async def _merge_papers(workspace: Workspace, request: requests.Merge) -> Anchored:
    papers = [await _paper(workspace, each) for each in request.ids]
    if len({paper["id"] for paper in papers}) == 1:
        raise Problem(409, "already_one", "These ids name one paper already.")
    keys = sorted({key for paper in papers for key in paper["own_keys"]})
    return Anchored(edits.MergePapers(keys=keys), dirty_keys=tuple(dirty.dirty_keys(dirty.PAPER, keys)))


async def _split_paper(workspace: Workspace, request: requests.SplitOff) -> Anchored:
    versions = (await _paper(workspace, request.id))["document_ids"]
    if request.names or len(request.document_ids) != 1 or request.document_ids[0] not in versions or len(versions) < 2:
        raise invalid("To split a paper, give one of its several documents in `document_ids`.")
    return Anchored(edits.SplitPaper(), request.document_ids[0])


async def _correct_header(workspace: Workspace, request: requests.CorrectHeader) -> Anchored:
    document = await read_properties(workspace, request.document_id)
    if document["status"] in ("done", "partial") and not document.get("paper_id"):
        raise Problem(
            409, "not_a_paper", "The document has neither an abstract nor a reference list, and so no header."
        )
    fields = request.fields.model_dump(exclude_unset=True)
    if fields.get("date"):
        fields.setdefault("year", int(fields["date"][:4]))
    return Anchored(edits.CorrectHeader.model_validate({"fields": fields}), request.document_id)


async def _correct_cell(workspace: Workspace, request: requests.CorrectCell) -> Anchored:
    row = await workspace.graph.first(QUERIES["read_cell"], id=request.result_id)
    if row is None:
        raise not_found("result")
    fields = request.fields.model_dump(exclude_unset=True)
    return Anchored(edits.CorrectCell.model_validate({"anchor": row["anchor"], "fields": fields}), row["document_id"])
