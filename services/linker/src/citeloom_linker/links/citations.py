"""Why a paper cites another: by what the graph can prove, failing that by its sentences, and last by a model."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from citeloom_common.graph.store import Row
from citeloom_common.records.verdicts import Verdict
from citeloom_domain.grouping import grouped_by
from citeloom_domain.research.ontology import CitationIntent
from citeloom_domain.research.results import ResolvedResult
from citeloom_linker.links.evidence import CitingSentence, Edge, PaperEvidence, ResolvedMention

VERDICT_KIND = "intent"
# Of what several sentences say, the most specific stands.
BY_SPECIFICITY: tuple[CitationIntent, ...] = (
    "corrects",
    "reproduces",
    "extends",
    "criticizes",
    "supports",
    "compares_against",
    "uses_dataset",
    "uses_method",
    "background",
)


class Proof(NamedTuple):
    paper_id: str | None
    intent: CitationIntent
    basis: str


def citation_edges(
    paper: PaperEvidence, results: list[ResolvedResult], verdicts: Mapping[str, Verdict] | None = None
) -> Iterator[Edge]:
    """`verdicts` are by the ids of the sentences."""
    proofs = {proof.paper_id: proof for proof in reversed(list(_proofs(paper, results)))}
    sentences: dict[str, list[CitingSentence]] = defaultdict(list)
    for reference in paper.references:
        sentences[reference.paper_id] += reference.sentences
    for cited, said in sentences.items():
        proof = proofs.get(cited)
        if proof:
            properties: Row = {"intent": proof.intent, "decided_by": "graph", "basis": proof.basis}
        else:
            properties = _judged(said, verdicts or {}) or _said(said)
        yield Edge(paper.id, "CITES", cited, properties)
        if proof and proof.intent in ("corrects", "reproduces"):
            yield Edge(paper.id, proof.intent.upper(), cited)


def _proofs(paper: PaperEvidence, results: list[ResolvedResult]) -> Iterator[Proof]:
    """The strongest come first."""
    names = sorted(paper.names, key=lambda name: (len(name.name), name.name))
    for cited in paper.corrected_ids:
        yield Proof(cited, "corrects", "It is an erratum to that paper.")
    for name in (name for name in names if "reproduces" in name.roles):
        yield Proof(name.paper_id, "reproduces", f"It sets out to reproduce {name.name}.")
    for child in (name for name in names if name.parents):
        parents = {parent["mention_id"] for parent in child.parents}
        for name in (name for name in names if name.id in parents):
            yield Proof(name.paper_id, "extends", f"{child.name} extends {name.name}.")
    by_dataset = grouped_by(results, lambda result: result.dataset.id)
    for name in (name for name in names if _is_used_dataset(name, by_dataset[name.entity_id])):
        yield Proof(name.paper_id, "uses_dataset", f"It uses {name.name}.")
    compared = _compared(results)
    for name in (name for name in names if name.entity_id in compared):
        yield Proof(name.paper_id, "compares_against", f"Its results set {name.name} against other methods.")
    for name in (name for name in names if "uses" in name.roles):
        yield Proof(name.paper_id, "uses_method", f"It uses {name.name}.")


def _is_used_dataset(name: ResolvedMention, on_it: list[ResolvedResult]) -> bool:
    """A paper that only quotes others' numbers on a dataset does not use it."""
    is_named = name.type == "Dataset" and ("evaluates_on" in name.roles or "uses" in name.roles)
    return any(result.origin != "quoted" for result in on_it) if on_it else is_named


def _compared(results: list[ResolvedResult]) -> set[str]:
    """The methods that have another beside them on some measure."""
    by_measure = defaultdict(set)
    for result in results:
        by_measure[result.measure].add(result.method.id)
    return {method for methods in by_measure.values() if len(methods) > 1 for method in methods}


def _judged(sentences: list[CitingSentence], verdicts: Mapping[str, Verdict]) -> Row | None:
    """A model's verdict counts only where the rules found nothing but background."""
    if any(each.intent != "background" for each in sentences):
        return None
    judged = [
        CitingSentence.model_validate(dict(each) | {"intent": verdict.answer, "origin": verdict.origin})
        for each in sentences
        if (verdict := verdicts.get(each.id)) and verdict.answer != "background"
    ]
    return _said(judged) | {"decided_by": "model"} if judged else None


def _said(sentences: list[CitingSentence]) -> Row:
    best = min(sentences, key=lambda each: (BY_SPECIFICITY.index(each.intent), -each.confidence, each.id), default=None)
    if best is None:
        return {"intent": "background", "decided_by": "default"}
    return {"intent": best.intent, "decided_by": "sentence", "basis": best.origin, "citation_id": best.id}
