"""Facts: those whose assertions match, and those that the best texts state, each with the others of its slot."""

from collections.abc import Collection, Sequence
from datetime import datetime

from citeloom_common.graph.store import Graph, Row, queries_beside
from citeloom_domain.text.names import plain_name
from citeloom_query_api.retrieval.candidates import FactCandidate
from citeloom_query_api.retrieval.retrievers.episodes import span_of

QUERIES = queries_beside(__file__)
MOST_ASSERTIONS = 6
FACTS_PER_SLOT = 6
SOURCES_PER_FACT = 3


async def read_facts(
    graph: Graph, users: Sequence[str], assertion_ids: Collection[str], text_ids: Collection[str]
) -> list[FactCandidate]:
    if not (assertion_ids or text_ids):
        return []
    ids = {"assertion_ids": list(assertion_ids), "text_ids": list(text_ids)}
    limits = {"limit": MOST_ASSERTIONS, "per_slot": FACTS_PER_SLOT, "per_fact": SOURCES_PER_FACT}
    rows = await graph.read(QUERIES["read_facts"], users=list(users), **ids, **limits)
    return [_fact(fact) for row in rows for fact in row["facts"] if fact["evidence"]]


def _fact(row: Row) -> FactCandidate:
    evidence = row["evidence"]
    in_document: Row = next((each for each in evidence if not each["episode_id"]), {})
    return FactCandidate(
        "fact",
        row["id"],
        row["id"],
        row["text"],
        source_ids=list(dict.fromkeys([*row["source_ids"], *(each["source_id"] for each in evidence)])),
        episode_ids=list(dict.fromkeys(each["episode_id"] for each in evidence if each["episode_id"])),
        document_id=in_document.get("source_id"),
        page=in_document.get("page"),
        title=in_document.get("title"),
        held=span_of(row["valid_at"], row["invalid_at"]),
        is_own=any(plain_name(each["voice"] or "") == plain_name(row["subject"]) for each in evidence),
        zone=datetime.fromisoformat(evidence[0]["written_at"]).tzinfo,
        assertion_ids=[each["assertion_id"] for each in evidence],
        stated_in=[each["chunk_id"] or each["source_id"] for each in evidence],
        **{name: row[name] for name in ("slot", "subject", "precision", "origin", "strength")},
    )
