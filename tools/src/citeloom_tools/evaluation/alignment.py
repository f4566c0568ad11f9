"""Reads a workspace's items through the API, aligns them with those of a gold graph, and labels each for the report."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple, get_args

from citeloom import Client
from citeloom.connection import Json
from citeloom_domain.grouping import grouped_by
from citeloom_domain.research.gold import ENTITY_SECTIONS, LINK_SECTIONS, Gold
from citeloom_domain.research.ontology import RelationType
from citeloom_tools.evaluation.matching import match_claims, match_entities, match_papers, match_results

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


class AlignedItem(NamedTuple):
    """A gold item, or one that only the workspace has."""

    section: str
    id: str
    in_gold: bool
    text: str

    def __str__(self) -> str:
        return self.text


class Alignment:
    def __init__(self, gold: Gold, contents: WorkspaceContents, read_paper: Callable[[str], Json]) -> None:
        # By gold id.
        self.wanted = _gold_items(gold)
        # By workspace id. Results and claims are here only for the papers that are scored.
        self.found: dict[str, AlignedItem] = {}
        self.results: list[Json] = []
        self.claims: list[Json] = []
        papers = match_papers(contents.papers, contents.filenames, gold.papers)
        for paper in contents.papers:
            self._add("papers", paper["id"], papers, f"“{paper['title'] or paper['id']}”")
        entities = self._add_entities(gold, contents, papers)
        library = {paper.id for paper in gold.papers if paper.in_library}
        # The gold's library papers that the workspace holds, by gold id.
        self.papers = {
            papers[each["id"]]: read_paper(each["id"])
            for each in contents.papers
            if each["in_library"] and papers.get(each["id"]) in library
        }
        self._add_statements(gold, entities)

    def _add(self, section: str, found_id: str, matched: dict[str, str], text: str) -> None:
        is_matched = found_id in matched
        self.found[found_id] = (
            self.wanted[matched[found_id]] if is_matched else AlignedItem(section, found_id, False, text)
        )

    def _add_entities(self, gold: Gold, contents: WorkspaceContents, papers: dict[str, str]) -> dict[str, str]:
        found_ids = {gold_id: found_id for found_id, gold_id in papers.items()}
        offered = {(found_ids.get(link.src, ""), link.dst) for link in (*gold.proposes, *gold.introduces)}
        matched: dict[str, str] = {}
        for section, entities in contents.entities.items():
            matched |= match_entities(entities, getattr(gold, section), offered)
            for entity in entities:
                self._add(section, entity["id"], matched, entity["name"])
        return matched

    def _add_statements(self, gold: Gold, entities: dict[str, str]) -> None:
        wanted_results = grouped_by(gold.results, lambda result: result.paper)
        wanted_claims = grouped_by(gold.claims, lambda claim: claim.paper)
        for gold_id, paper in self.papers.items():
            results = [result for result in paper["results"] if not result["held"]]
            matched = match_results(results, wanted_results[gold_id], entities)
            matched |= match_claims(paper["claims"], wanted_claims[gold_id])
            for result in results:
                names = [(result[key] or {}).get("name") for key in ("method", "dataset", "metric")]
                text = _result_text(gold_id, names, (result["split"], result["subset"]), result["value"])
                self._add("results", result["id"], matched, text)
            for claim in paper["claims"]:
                self._add("claims", claim["id"], matched, f"{gold_id}: “{claim['text']}”")
            self.results += results
            self.claims += paper["claims"]


def _gold_items(gold: Gold) -> dict[str, AlignedItem]:
    names = {entity.id: entity.name for section in SCORED_ENTITIES for entity in getattr(gold, section)}
    texts = names | {paper.id: paper.id for paper in gold.papers}
    texts |= {claim.id: f"{claim.paper}: “{claim.text}”" for claim in gold.claims}
    for result in gold.results:
        named = [names.get(each or "") for each in (result.method, result.dataset, result.metric)]
        texts[result.id] = _result_text(result.paper, named, result.part, result.value)
    sections = gold.sections_by_id()
    return {gold_id: AlignedItem(sections[gold_id], gold_id, True, text) for gold_id, text in texts.items()}


def _result_text(paper: str, names: list[str | None], part: tuple[str | None, str | None], value: float) -> str:
    method, dataset, metric = names
    return f"{paper}: {method} has {value:.15g} on {' '.join(filter(None, (dataset, *part, metric)))}"
