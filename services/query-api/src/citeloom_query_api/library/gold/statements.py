"""A gold graph's results and claims, and its links between those, between methods and between papers."""

from citeloom_domain.grouping import grouped_by
from citeloom_domain.research.gold import WHOLE_DATASET, Claim, Gold, Result
from citeloom_domain.research.ontology import Origin
from citeloom_domain.research.results import same_number
from citeloom_query_api.library.gold.builder import GOLD_ID, GoldGraph, document_id
from citeloom_query_api.library.gold.papers import reference_id

# What a gold may write where a result has no setting.
NO_SETTING = "not reported"


def add_results(graph: GoldGraph, gold: Gold) -> None:
    proposers = {link.dst: link.src for link in reversed(gold.proposes)}
    for position, result in enumerate(gold.results):
        method, proposer = graph.properties(graph.ids[result.method]), proposers.get(result.method)
        metric = graph.properties(graph.ids[result.metric]) if result.metric else {}
        (split, subset), printed = result.part, f"{result.value:.15g}"
        source = result.quoted_from or proposer
        node_id = graph.evidence(
            graph.ids[result.id],
            result.paper,
            "Result",
            value=result.value,
            printed=printed,
            quote=printed,
            label=result.reported_as or method["name"],
            split=split,
            subset=subset,
            setting=None if result.setting == NO_SETTING else result.setting,
            higher_is_better=metric.get("higher_is_better"),
            reported_as=result.origin or _likely_origin(result, proposer),
            reference_id=source and reference_id(result.paper, source),
            page=result.page,
            position=position,
            confidence=1.0,
            held=False,
            doubts=[],
        )
        graph.edge(document_id(result.paper), "REPORTS", node_id)
        named = {"OF_METHOD": result.method, "ON_DATASET": result.dataset, "MEASURED_BY": result.metric}
        for edge_type, entity in named.items():
            if entity:
                graph.edge(node_id, edge_type, graph.mention(result.paper, entity))
    _quotations(graph, gold.results)


def _likely_origin(result: Result, proposer: str | None) -> Origin:
    return "quoted" if result.quoted_from else "proposed" if proposer == result.paper else "baseline_run"


def _quotations(graph: GoldGraph, results: list[Result]) -> None:
    """A gold file names only the quoted paper. The edge goes to its nearest number for the same measure."""
    by_measure = grouped_by(results, lambda each: (each.paper, each.method, each.dataset, each.metric, each.part))
    for result in (result for result in results if result.quoted_from != result.paper):
        there = by_measure[result.quoted_from or "", result.method, result.dataset, result.metric, result.part]
        if source := min(there, key=lambda other: abs(other.value - result.value), default=None):
            differs = not same_number(result.value, source.value)
            graph.edge(graph.ids[result.id], "QUOTED_FROM", graph.ids[source.id], differs=differs)


def add_claims(graph: GoldGraph, gold: Gold) -> None:
    sections = gold.sections_by_id()
    for position, claim in enumerate(gold.claims):
        subsets = sorted({scope.part for scope in claim.scopes} - {"", WHOLE_DATASET})
        shown = {"text": claim.text, "type": claim.type or "observational", "page": claim.page, "subsets": subsets}
        # A paper's claims are listed by where they start.
        node_id = graph.evidence(graph.ids[claim.id], claim.paper, "Claim", **shown, start=position)
        graph.edge(document_id(claim.paper), "MAKES", node_id)
        for place, (entity, role) in enumerate(_about(claim, sections).items()):
            graph.edge(node_id, "ABOUT", graph.mention(claim.paper, entity), role=role, position=place)


def _about(claim: Claim, sections: dict[str, str]) -> dict[str, str]:
    """The first method is the claim's subject, and the others are its rivals."""
    named = [*claim.about, *(each for scope in claim.scopes for each in (scope.dataset, scope.metric))]
    roles = {each: sections[each] for each in named if sections.get(each) in ("methods", "datasets", "metrics")}
    methods = [each for each in roles if roles[each] == "methods"]
    return roles | dict.fromkeys(methods, "rivals") | dict.fromkeys(methods[:1], "subjects")


def add_links(graph: GoldGraph, gold: Gold) -> None:
    ids = graph.ids
    proposers = {link.dst: ids[link.src] for link in reversed(gold.proposes)}
    for link in gold.extends:
        graph.edge(ids[link.src], "EXTENDS", ids[link.dst], paper_id=proposers.get(link.src, GOLD_ID))
    for link in gold.similar_to:
        first, second = sorted((ids[link.src], ids[link.dst]))
        graph.edge(first, "SIMILAR_TO", second, basis=link.basis)
    for section in ("reproduces", "corrects", "conflicts_with_result"):
        for link in getattr(gold, section):
            graph.edge(ids[link.src], section.upper(), ids[link.dst], basis=link.basis or link.reason)
    for each in gold.claim_relations:
        graph.edge(ids[each.src], each.type.upper(), ids[each.dst], basis=each.basis, decided_by="gold")
