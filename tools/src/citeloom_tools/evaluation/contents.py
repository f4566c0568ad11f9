"""What a workspace holds, read through the API."""

from dataclasses import dataclass, field
from typing import get_args

from citeloom import Client
from citeloom.connection import Json
from citeloom_domain.research.gold import ENTITY_SECTIONS, LINK_SECTIONS, Gold
from citeloom_domain.research.ontology import RelationType

SCORED_ENTITIES = ("methods", "datasets", "metrics")


@dataclass
class WorkspaceContents:
    """Items as the API gives them. Entities and edges are filed under the gold's names for their sections."""

    papers: list[Json] = field(default_factory=list)
    filenames: dict[str, str] = field(default_factory=dict)
    entities: dict[str, list[Json]] = field(default_factory=dict)
    edges: dict[str, list[Json]] = field(default_factory=dict)


def read_contents(client: Client, gold: Gold) -> WorkspaceContents:
    return WorkspaceContents(
        papers=[dict(paper) for in_library in (True, False) for paper in client.papers(in_library=in_library)],
        filenames={document["id"]: document["filename"] for document in client.documents()},
        entities={name: list(map(dict, client.entities(ENTITY_SECTIONS[name]))) for name in SCORED_ENTITIES},
        edges={section: _edges(client, section) for section in LINK_SECTIONS if gold.has(section)},
    )


def _edges(client: Client, section: str) -> list[Json]:
    types = get_args(RelationType) if section == "claim_relations" else (section,)
    return [dict(edge) for each in types for edge in client.edges(each.upper())]
