"""Collects the nodes and edges that stand for a gold file."""

import re
from typing import Any

from citeloom_common.graph.store import Row
from citeloom_domain.ids import digest, stable_id
from citeloom_domain.research.families import family_key
from citeloom_domain.research.gold import ENTITY_SECTIONS, Entity, Gold
from citeloom_domain.research.ontology import kind_of
from citeloom_domain.text.names import entity_id, name_key, other_sense
from citeloom_query_api.base.problems import Problem

# They are written in one transaction, which must fit in Neo4j's default heap.
MAX_NODES_AND_EDGES = 100_000
# A node that stands for the file, as the source of what no paper in it states.
GOLD_ID = "gold"
_FIT_FOR_URL = re.compile(r"[A-Za-z0-9_-]{1,64}")


def readable_id(kind: str, gold_id: str) -> str:
    """The paper P1 is paper_P1, so that the analyses can be asked in the gold's own ids."""
    return f"{kind}_{gold_id if _FIT_FOR_URL.fullmatch(gold_id) else digest(gold_id)}"


def document_id(paper: str) -> str:
    return readable_id("doc", paper)


class GoldGraph:
    def __init__(self, gold: Gold) -> None:
        self.nodes: dict[str, Row] = {}
        self.edges: dict[tuple[str, ...], Row] = {}
        # The node that each of the gold's ids has become.
        self.ids = {
            item.id: readable_id(kind, item.id)
            for kind in ("paper", "result", "claim")
            for item in getattr(gold, f"{kind}s")
        }
        self._by_spelling: dict[tuple[str, str], str] = {}
        self.node(GOLD_ID, "Gold")
        for section, entity_type in ENTITY_SECTIONS.items():
            self.ids |= {entity.id: self._entity(entity, entity_type) for entity in getattr(gold, section)}

    def node(self, node_id: str, *labels: str, **properties: Any) -> str:
        self.nodes[node_id] = {"labels": labels, "properties": properties | {"id": node_id}}
        self._check_size()
        return node_id

    def evidence(self, node_id: str, paper: str, *labels: str, **properties: Any) -> str:
        return self.node(node_id, "Evidence", *labels, source_id=document_id(paper), origin="gold", **properties)

    def edge(self, start: str, edge_type: str, end: str, **properties: Any) -> None:
        """Two people have an edge for each paper that they share. Any other edge is added once."""
        key = (start, edge_type, end, properties.get("paper_id", ""))
        self.edges.setdefault(key, {"start": start, "type": edge_type, "end": end, "properties": properties})
        self._check_size()

    def properties(self, node_id: str) -> Row:
        properties: Row = self.nodes[node_id]["properties"]
        return properties

    def named(self, name: str, entity_type: str) -> str:
        """The entity with this spelling. A gold need not list its people, institutions and venues."""
        known = self._by_spelling.get((entity_type, name_key(name)))
        return known or self._entity(Entity(id=name, name=name), entity_type)

    def mention(self, paper: str, entity: str) -> str:
        """Results, claims and roles reach an entity through their own paper's mention of it. Takes gold ids."""
        mention_id = stable_id("mention", paper, entity)
        if mention_id not in self.nodes:
            target = self.properties(self.ids[entity])
            shown = {field: target[field] for field in ("name", "name_key", "kind", "type")}
            self.evidence(mention_id, paper, "Mention", **shown, quote=target["name"], page=1, roles=[])
            self._refer(mention_id, target["id"])
        return mention_id

    def _entity(self, entity: Entity, entity_type: str) -> str:
        key, kind = name_key(entity.name), kind_of(entity_type)
        is_taken = entity_id(key) in self.nodes
        node_id = entity_id(other_sense(key, digest(entity_type, entity.id)) if is_taken else key)
        names = {"name": entity.name, "name_key": key, "family_key": family_key(entity.name)}
        details = {"aliases": entity.spellings[1:], "higher_is_better": entity.higher_is_better}
        self.node(node_id, "Entity", entity_type, **names, **details, type=entity_type, kind=kind, sources=0)
        # An entity is found by an alias through a mention that is spelt so.
        for spelt_key, spelling in {name_key(each): each for each in entity.spellings}.items():
            self._by_spelling.setdefault((entity_type, spelt_key), node_id)
            spelt = {"name": spelling, "name_key": spelt_key, "kind": kind, "source_id": GOLD_ID, "origin": "gold"}
            self._refer(self.node(stable_id("mention", GOLD_ID, node_id, spelt_key), "Mention", **spelt), node_id)
        return node_id

    def _refer(self, mention_id: str, node_id: str) -> None:
        self.edge(mention_id, "REFERS_TO", node_id)
        self.properties(node_id)["sources"] += 1

    def _check_size(self) -> None:
        if len(self.nodes) + len(self.edges) > MAX_NODES_AND_EDGES:
            raise Problem(413, "gold_too_large", f"A gold graph may give {MAX_NODES_AND_EDGES:,} nodes and edges.")
