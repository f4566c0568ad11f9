"""How Neo4j's errors are sorted. They are scripted: a real lock-out would shut out the other tests too."""

import pytest
from neo4j.exceptions import Neo4jError

from citeloom_common.errors import StoreDown, refusal_is_final
from citeloom_common.graph.store import _sorted_errors

HALTED = "The database has encountered a critical error, and needs to be restarted."


@pytest.mark.parametrize(
    ("code", "message", "kind", "said"),
    [
        ("ClientError.Security.AuthenticationRateLimit", "Too many times.", StoreDown, "wrong passwords"),
        ("TransientError.General.MemoryPoolOutOfMemoryError", "The pool is full.", StoreDown, "The pool is full"),
        ("DatabaseError.Transaction.TransactionStartFailed", HALTED, StoreDown, "must be restarted"),
        ("DatabaseError.Transaction.TransactionLogError", "No space left.", StoreDown, "No space left"),
        ("TransientError.General.OutOfMemoryError", "Heap.", Neo4jError, "Heap"),
        ("ClientError.General.TransactionOutOfMemoryError", "Too big.", Neo4jError, "Too big"),
    ],
)
async def test_what_passes_is_waited_for_and_what_would_fail_again_is_not(code, message, kind, said):
    with pytest.raises(kind, match=said), refusal_is_final():
        async with _sorted_errors(1):
            raise Neo4jError._hydrate_neo4j(code=f"Neo.{code}", message=message)
