"""Scores for a workspace that is written out here, with no server."""

import json

from citeloom_domain.research.gold_file import read_gold
from citeloom_tools.evaluation.alignment import WorkspaceContents
from citeloom_tools.evaluation.scores import score

PAPERS = [{"id": "Q", "title": "Quillnet"}, {"id": "R", "title": "ReedRank"}]
METHODS = [{"id": "q", "name": "Quillnet", "aliases": ["QN"]}, {"id": "r", "name": "ReedRank"}]


def paper(title, **fields):
    empty = {name: [] for name in ("authors", "results", "claims", "proposes")}
    return {"id": title, "title": title, "year": None, "in_library": True, "document_ids": [title], **empty, **fields}


def entity(name):
    return {"id": f"entity_{name}", "name": name, "aliases": [], "paper_id": None}


def edge(source, target, kind="CITES", **properties):
    return {"source": source, "target": target, "type": kind, "properties": properties}


def result(result_id, value, **fields):
    names = {"method": entity("QN"), "dataset": entity("FenBench"), "metric": None, "split": "test", "subset": None}
    return {"id": result_id, "value": value, "origin": "proposed", "setting": None, "held": False, **names, **fields}


def scores(gold, papers, filenames=None, **edges):
    entities = {"methods": list(map(entity, ("QN", "ReedRank", "SedgeNet"))), "datasets": [entity("FenBench")]}
    snapshot = WorkspaceContents(papers, filenames or {}, entities, edges)
    return score(read_gold(json.dumps(gold).encode()), snapshot, {each["id"]: each for each in papers}.get)


def figures(scored):
    return scored.precision, scored.recall, scored.f1, scored.support


def test_papers_match_by_file_before_title_and_only_the_sections_given_are_scored():
    gold = [
        {"id": "A", "title": "Reeds", "file": "pdf\\A.PDF", "authors": ["Åsa Marsh", "Tom Reed"]},
        {"id": "B", "title": "Sedges: A Survey"},
        {"id": "C", "title": "Herons"},
    ]
    held = [paper("Reeds"), paper("Misread", authors=[{"name": "Asa Marsh"}]), paper("SEDGES - a survey")]
    scored = scores({"papers": gold}, [*held, paper("Herons", in_library=False)], {"Misread": "a.pdf"})

    assert list(scored) == ["papers", "authors"]
    assert (scored["papers"].missed, scored["papers"].extra) == (["C"], ["“Reeds”"])
    assert figures(scored["authors"]) == (1, 0.5, 0.6667, 2)
    assert scored["authors"].missed == ["A: Tom Reed"]


def test_citations_count_from_the_golds_papers_alone_and_intents_where_it_gives_them():
    cites = [{"src": "Q", "dst": "R", "intent": "extends"}, {"src": "R", "dst": "Q"}]
    edges = [edge(*pair, intent="background") for pair in [("Quillnet", "ReedRank"), ("ReedRank", "Quillnet")]]
    edges += [edge("Quillnet", "Other"), edge("Other", "Quillnet")]
    scored = scores(
        {"papers": PAPERS, "cites": cites}, list(map(paper, ("Quillnet", "ReedRank", "Other"))), cites=edges
    )

    assert figures(scored["citations"]) == (0.6667, 1, 0.8, 2)
    assert scored["citations"].extra == ["Q -> “Other”"]
    assert (scored["intents"].missed, scored["intents"].extra) == (["Q -> R (extends)"], ["Q -> R (background)"])


def test_a_result_matches_once_on_all_that_the_gold_states():
    stated = {"paper": "Q", "method": "q", "dataset": "f", "split": "test", "origin": "quoted"}
    results = [stated | {"id": f"R{value}", "value": value} for value in (1, 2, 3)]
    found = [result("a", 1, subset="linked"), result("b", 1), result("c", 2, split="dev"), result("d", 3, held=True)]
    gold = {"papers": PAPERS, "methods": METHODS, "datasets": [{"id": "f", "name": "Fen-Bench"}], "results": results}
    scored = scores(gold, [paper("Quillnet", results=found)])

    assert figures(scored["results"]) == (0.3333, 0.3333, 0.3333, 3)
    assert scored["results"].extra == ["Q: QN has 1 on FenBench test linked", "Q: QN has 2 on FenBench dev"]
    assert figures(scored["result_origins"]) == (0, 0, 0, 3)


def test_a_claim_matches_the_sentence_that_holds_it_and_a_relation_needs_its_type():
    claims = [
        {"id": "C1", "paper": "Q", "text": "Links do not help on new reserves.", "type": "causal"},
        {"id": "C2", "paper": "R", "text": "Links help.", "type": "causal"},
    ]
    ours = [{"id": "a", "text": "We find that links do not help on new reserves", "type": "causal"}]
    ours += [{"id": "b", "text": "New reserves are wet.", "type": "causal"}]
    papers = [
        paper("Quillnet", claims=ours),
        paper("ReedRank", claims=[{"id": "c", "text": "Links help", "type": "sota"}]),
    ]
    gold = {"papers": PAPERS, "claims": claims, "claim_relations": [{"src": "C1", "type": "QUALIFIES", "dst": "C2"}]}
    scored = scores(gold, papers, claim_relations=[edge("a", "c", "QUALIFIES"), edge("a", "c", "SUPPORTS")])

    assert figures(scored["claims"]) == (0.6667, 1, 0.8, 2)
    assert figures(scored["claim_types"]) == (0.5, 0.5, 0.5, 2)
    assert figures(scored["claim_relations"]) == (0.5, 1, 0.6667, 1)


def test_likeness_has_no_direction_and_an_empty_section_says_that_there_are_none():
    gold = {"methods": METHODS, "similar_to": [{"src": "q", "dst": "r"}], "extends": []}
    edges = [edge("entity_ReedRank", "entity_QN"), edge("entity_SedgeNet", "entity_QN")]
    scored = scores(gold, [], similar_to=edges, extends=edges)

    assert figures(scored["similar_to"]) == (1, 1, 1, 1)
    assert figures(scored["extends"]) == (0, None, 0, 0)
    assert scored["extends"].extra == ["ReedRank -> Quillnet"]
