import pytest

from citeloom_common.graph.store import Query


@pytest.mark.parametrize(
    ("text", "only_reads"),
    [
        ("// SET nothing, and delete nothing.\nMATCH (n) RETURN n.created_at, n.dataset, n.is_merged", True),
        ("MATCH (n) CALL (n) { RETURN 1 AS one } RETURN one", True),
        ("MATCH (n) CALL (n) { SET n.id = n.id } RETURN n", False),
        ("MATCH (n) detach delete n", False),
        ("MATCH (n)\nREMOVE n:Job", False),
        ("MERGE (n:Item)", False),
        ("CALL db.awaitIndexes(300)", False),
    ],
)
def test_a_statement_is_sent_outside_a_transaction_only_if_it_cannot_write(text, only_reads):
    assert Query("statement", text).only_reads == only_reads
