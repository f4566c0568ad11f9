"""A gold graph's papers, with their bylines, references and roles."""

import json

from citeloom_common.graph.store import Row
from citeloom_domain.ids import stable_id
from citeloom_domain.parsed import Reference
from citeloom_domain.research.gold import Gold, Paper
from citeloom_domain.research.paper_keys import author_key, family_names, keys_of_reference
from citeloom_domain.text.names import coauthor_pairs
from citeloom_query_api.library.gold.builder import GoldGraph, document_id, readable_id

ROLES = ("proposes", "introduces", "uses", "evaluates_on")


def reference_id(citing: str, cited: str) -> str:
    return stable_id("reference", citing, cited)


def add_papers(graph: GoldGraph, gold: Gold) -> None:
    errata = {link.src for link in gold.corrects}
    for paper in gold.papers:
        node_id = graph.node(
            graph.ids[paper.id], "Paper", **_fields(paper), in_library=paper.in_library, document_ids=[]
        )
        if paper.in_library:
            graph.properties(node_id).update(_stand_in(graph, paper), is_erratum=paper.id in errata)
            _byline(graph, paper)
    _citations(graph, gold)
    _roles(graph, gold)
    if gold.has("tasks"):
        _tasks(graph, gold)


def _fields(paper: Paper) -> Row:
    year = paper.year or (int(paper.date[:4]) if paper.date else None)
    return paper.model_dump(include={"title", "date", "venue", "authors"}) | {"year": year}


def _record(paper: Paper) -> Row:
    """With the keys by which a draft's references find the paper."""
    keys = keys_of_reference(paper.id, Reference(start=0, end=0, title=paper.title, authors=paper.authors))
    people = {"author_key": author_key(paper.authors), "family_names": family_names(paper.authors)}
    return _fields(paper) | keys._asdict() | people | {"text": paper.title, "page": 1}


def _stand_in(graph: GoldGraph, paper: Paper) -> Row:
    """It is no Job and no Document, so the pipeline and the document routes never see it."""
    document = graph.node(document_id(paper.id), "GoldDocument", paper_id=graph.ids[paper.id])
    nested = {"affiliations_json": json.dumps(paper.affiliations), "sections_json": "[]"}
    header = graph.evidence(readable_id("header", paper.id), paper.id, "Header", "Record", **_record(paper), **nested)
    graph.edge(document, "HAS_HEADER", header)
    graph.edge(header, "REFERS_TO", graph.ids[paper.id])
    first_date = paper.date or (str(paper.year) if paper.year else None)
    return {"header_id": header, "document_ids": [document], "first_date": first_date}


def _byline(graph: GoldGraph, paper: Paper) -> None:
    own = graph.ids[paper.id]
    listed = dict(enumerate(map(graph.ids.get, paper.author_ids)))
    authors = [listed.get(position) or graph.named(name, "Author") for position, name in enumerate(paper.authors)]
    for position, author in enumerate(authors):
        graph.edge(author, "WROTE", own, position=position, paper_id=own)
    year = _fields(paper)["year"]
    for author, institutions in zip(authors, paper.affiliations, strict=False):
        for name in institutions:
            graph.edge(author, "AFFILIATED_WITH", graph.named(name, "Institution"), year=year, paper_id=own)
    for first, second in coauthor_pairs(authors):
        graph.edge(first, "COAUTHOR", second, paper_id=own)
    if paper.venue:
        graph.edge(own, "PUBLISHED_IN", graph.named(paper.venue, "Venue"), paper_id=own)


def _citations(graph: GoldGraph, gold: Gold) -> None:
    papers = {paper.id: paper for paper in gold.papers}
    records = {paper.id: _record(paper) for paper in gold.papers}
    for position, citation in enumerate(sorted(gold.cites, key=lambda each: each.ref_no or 0)):
        citing, cited = graph.ids[citation.src], graph.ids[citation.dst]
        why = {"intent": citation.intent or "background", "decided_by": "gold" if citation.intent else "default"}
        graph.edge(citing, "CITES", cited, **why, basis=citation.basis or None, paper_id=citing)
        if papers[citation.src].in_library:
            fields = records[citation.dst] | {"position": position, "label": citation.ref_no and str(citation.ref_no)}
            entry = reference_id(citation.src, citation.dst)
            graph.evidence(entry, citation.src, "Reference", "Record", **fields)
            graph.edge(readable_id("header", citation.src), "HAS_REFERENCE", entry)
            graph.edge(entry, "REFERS_TO", cited)


def _roles(graph: GoldGraph, gold: Gold) -> None:
    library = {paper.id for paper in gold.papers if paper.in_library}
    for role in ROLES:
        for rank, link in enumerate(getattr(gold, role)):
            paper, entity = graph.ids[link.src], graph.ids[link.dst]
            graph.edge(paper, role.upper(), entity, paper_id=paper)
            if link.src not in library:
                continue
            _give_role(graph, link.src, link.dst, role, rank)
            if role in ("proposes", "introduces"):
                graph.properties(entity).setdefault("paper_id", paper)


def _tasks(graph: GoldGraph, gold: Gold) -> None:
    """A gold file gives tasks to methods and datasets. A paper addresses those of what it offers or measures."""
    library = {paper.id for paper in gold.papers if paper.in_library}
    entities = {entity.id: entity for entity in (*gold.methods, *gold.datasets)}
    pairs = [(link.src, link.dst) for link in (*gold.proposes, *gold.introduces, *gold.evaluates_on)]
    pairs += [(result.paper, result.method) for result in gold.results]
    for rank, (paper, entity) in enumerate(dict.fromkeys(pairs)):
        if paper in library and (task := entities[entity].task):
            graph.edge(graph.ids[paper], "ADDRESSES", graph.ids[task], paper_id=graph.ids[paper])
            _give_role(graph, paper, task, "tasks", rank).setdefault("task_of", []).append(entities[entity].name)


def _give_role(graph: GoldGraph, paper: str, entity: str, role: str, rank: int) -> Row:
    mention = graph.properties(graph.mention(paper, entity))
    mention["roles"] = [*dict.fromkeys([*mention["roles"], role])]
    mention.setdefault("rank", rank)
    return mention
