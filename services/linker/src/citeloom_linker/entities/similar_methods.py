"""SIMILAR_TO: proposed methods that their papers describe alike."""

import json

from citeloom_common.graph.store import Row, Transaction, queries_beside
from citeloom_domain.research.similarity import MIN_SHARED_TERMS, MIN_SIMILARITY, method_similarity, shared_terms

QUERIES = queries_beside(__file__)


async def relink_similar_methods(transaction: Transaction, ids: list[str]) -> list[str]:
    """An edge depends on its two methods alone, so each method can replace all of its own."""
    rows = await transaction.rows(QUERIES["read_candidates"], ids=ids, min_shared=MIN_SHARED_TERMS)
    found = (_edge(row["method"], other) for row in rows for other in row["others"])
    edges = {(edge["start"], edge["end"]): edge for edge in found if edge["score"] >= MIN_SIMILARITY}
    await transaction.rows(QUERIES["replace_similar_methods"], ids=ids, edges=list(edges.values()))
    return []


def _edge(*pair: Row) -> Row:
    start, end = sorted(pair, key=lambda method: str(method["id"]))
    terms = [json.loads(method["terms_json"]) for method in (start, end)]
    return {
        "start": start["id"],
        "end": end["id"],
        "score": round(method_similarity(*terms), 3),
        "terms": shared_terms(*terms),
    }
