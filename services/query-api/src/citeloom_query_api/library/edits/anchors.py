"""Anchors an edit to names, keys, or a cell's page and words, which outlive the ids in its request."""

import uuid
from typing import NamedTuple

from citeloom_common.graph.store import Row, queries_beside
from citeloom_common.records import dirty
from citeloom_common.stores import Workspace
from citeloom_domain.research import edits
from citeloom_domain.research.paper_keys import PAPER_PREFIX
from citeloom_domain.text.names import ENTITY_PREFIX, name_key, other_sense
from citeloom_query_api.base.problems import Problem, invalid, required
from citeloom_query_api.library.documents.records import read_properties
from citeloom_query_api.library.edits import requests
from citeloom_query_api.library.entities import find_by_id
from citeloom_query_api.library.papers.records import require_paper_id

QUERIES = queries_beside(__file__)


class AnchoredEdit(NamedTuple):
    change: edits.Change
    # A document's id, or LIBRARY with the keys to derive again.
    scope: str = edits.LIBRARY
    dirty_keys: tuple[str, ...] = ()


async def anchor(workspace: Workspace, request: requests.EditRequest) -> AnchoredEdit:
    match request:
        case requests.Merge() if request.ids[0].startswith(PAPER_PREFIX):
            return await _merge_papers(workspace, request)
        case requests.Merge():
            return await _merge_entities(workspace, request)
        case requests.SplitOff() if request.id.startswith(PAPER_PREFIX):
            return await _split_paper(workspace, request)
        case requests.SplitOff():
            return await _split_entity(workspace, request)
        case requests.Rename() if request.id.startswith(PAPER_PREFIX):
            raise invalid("To give a paper another title, use `correct_header`.")
        case requests.Rename():
            key = await _entity_key(workspace, request.id)
            return await _of_entities(workspace, edits.RenameEntity(key=key, name=request.name), [key])
        case requests.CorrectHeader():
            return await _correct_header(workspace, request)
        case requests.CorrectCell():
            return await _correct_cell(workspace, request)


async def _entity_key(workspace: Workspace, entity_id: str) -> str:
    entity = required(await find_by_id(workspace.graph, entity_id), "entity")
    return entity.id.removeprefix(ENTITY_PREFIX)


async def _names(workspace: Workspace, key: str) -> list[Row]:
    return await workspace.graph.rows(QUERIES["read_names_of_entity"], id=ENTITY_PREFIX + key)


async def _of_entities(
    workspace: Workspace, change: edits.MergeEntities | edits.SplitEntity | edits.RenameEntity, keys: list[str]
) -> AnchoredEdit:
    rows = [(key, row) for key in keys for row in await _names(workspace, key)]
    owners = [(owner_key, key) for key, row in rows for owner_key in row["owner_keys"]]
    # Where an entity has several owners, an earlier merge has joined them, and holds their own keys.
    change.held = {owner_key: key for owner_key, key in owners if [each for _, each in owners].count(key) == 1}
    names = {row["keys"][0] for _, row in rows}
    return AnchoredEdit(change, dirty_keys=tuple(dirty.dirty_keys(dirty.NAME, sorted({*keys, *names}))))


async def _merge_entities(workspace: Workspace, request: requests.Merge) -> AnchoredEdit:
    keys = list(dict.fromkeys([await _entity_key(workspace, each) for each in request.ids]))
    if len(keys) == 1:
        raise Problem(409, "already_one", "These ids name one entity already.")
    return await _of_entities(workspace, edits.MergeEntities(keys=keys), keys)


async def _split_entity(workspace: Workspace, request: requests.SplitOff) -> AnchoredEdit:
    key = await _entity_key(workspace, request.id)
    rows = await _names(workspace, key)
    taken = _taken(rows, request)
    names = sorted({(row["keys"][0], row["keys"][1]) for row, _ in taken})
    # A person's spellings share their keys, so those are told apart by their sources.
    is_by_source = request.document_ids or any(name_key(row["name"]) != row["keys"][0] for row, _ in taken)
    source_ids = sorted({source_id for _, source_id in taken}) if is_by_source else []
    change = edits.SplitEntity(names=names, source_ids=source_ids, key=other_sense(names[0][0], uuid.uuid4().hex[:12]))
    return await _of_entities(workspace, change, [key])


def _taken(rows: list[Row], request: requests.SplitOff) -> list[tuple[Row, str]]:
    """The mentions that a split takes, each as its spelling and its source."""
    mentions = [(row, source_id) for row in rows for source_id in row["source_ids"]]
    asked = set(map(name_key, request.names))
    taken = [
        (row, source_id)
        for row, source_id in mentions
        if (not asked or name_key(row["name"]) in asked)
        and (not request.document_ids or source_id in request.document_ids)
    ]
    if unknown := [name for name in request.names if name_key(name) not in {name_key(row["name"]) for row, _ in taken}]:
        raise invalid(f"The entity is not called “{unknown[0]}” there.")
    if unknown := sorted(set(request.document_ids) - {source_id for _, source_id in taken}):
        raise invalid(f"{unknown[0]} does not mention the entity.")
    if len(taken) == len(mentions):
        raise invalid("That would take all of the entity's mentions. Leave some behind, or rename it.")
    return taken


async def _paper(workspace: Workspace, paper_id: str) -> Row:
    current = await require_paper_id(workspace, paper_id)
    row = required(await workspace.graph.first(QUERIES["read_keys_of_paper"], id=current), "paper")
    return row | {"id": current}


async def _merge_papers(workspace: Workspace, request: requests.Merge) -> AnchoredEdit:
    papers = [await _paper(workspace, each) for each in request.ids]
    if len({paper["id"] for paper in papers}) == 1:
        raise Problem(409, "already_one", "These ids name one paper already.")
    keys = sorted({key for paper in papers for key in paper["own_keys"]})
    return AnchoredEdit(edits.MergePapers(keys=keys), dirty_keys=tuple(dirty.dirty_keys(dirty.PAPER, keys)))


async def _split_paper(workspace: Workspace, request: requests.SplitOff) -> AnchoredEdit:
    versions = (await _paper(workspace, request.id))["document_ids"]
    if request.names or len(request.document_ids) != 1 or request.document_ids[0] not in versions or len(versions) < 2:
        raise invalid("To split a paper, give one of its several documents in `document_ids`.")
    return AnchoredEdit(edits.SplitPaper(), request.document_ids[0])


async def _correct_header(workspace: Workspace, request: requests.CorrectHeader) -> AnchoredEdit:
    document = await read_properties(workspace.graph, request.document_id)
    if document["status"] in ("done", "partial") and not document.get("paper_id"):
        detail = "The document has neither an abstract nor a reference list, and so no header."
        raise Problem(409, "not_a_paper", detail)
    fields = request.fields.model_dump(exclude_unset=True)
    if fields.get("date"):
        fields.setdefault("year", int(fields["date"][:4]))
    return AnchoredEdit(edits.CorrectHeader.model_validate({"fields": fields}), request.document_id)


async def _correct_cell(workspace: Workspace, request: requests.CorrectCell) -> AnchoredEdit:
    row = required(await workspace.graph.first(QUERIES["read_cell"], id=request.result_id), "result")
    fields = request.fields.model_dump(exclude_unset=True)
    change = edits.CorrectCell.model_validate({"anchor": row["anchor"], "fields": fields})
    return AnchoredEdit(change, row["document_id"])
