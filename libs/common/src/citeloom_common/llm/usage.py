"""What a workspace has spent on models, and its cap. `calls` counts the requests that were charged for."""

from collections.abc import Sequence

from pydantic import BaseModel

from citeloom_common.errors import CapReached
from citeloom_common.graph.copies import keep_copy
from citeloom_common.graph.store import Graph, Row, Transaction, queries_beside
from citeloom_common.llm.prompts import Tokens
from citeloom_domain.ids import digest

QUERIES = queries_beside(__file__)
# The largest integer that Neo4j holds.
LARGEST_CAP = 2**63 - 1
# It has no figures, since a paused job records every change of its cause.
AT_THE_CAP = "This workspace has reached its token cap. `citeloom usage --cap N` raises it, and work then goes on."


class Spending(BaseModel):
    calls: int
    input_tokens: int
    output_tokens: int


class StageUsage(Spending):
    stage: str
    model: str


class SourceUsage(StageUsage):
    source_id: str


class Usage(Spending):
    token_cap: int | None
    stages: list[StageUsage]


async def read_usage(graph: Graph, default_cap: int | None = None) -> Usage:
    """`default_cap` is the setting `llm_token_cap`, which holds unless the workspace has a cap of its own."""
    (row,) = await graph.read(QUERIES["read_usage"])
    stages = [StageUsage.model_validate(stage) for stage in row["stages"]]
    totals = {name: sum(getattr(stage, name) for stage in stages) for name in Spending.model_fields}
    return Usage(**totals, token_cap=default_cap if row["cap"] is None else row["cap"], stages=stages)


async def source_usage_rows(
    graph: Graph, *, after: Sequence[str], limit: int, owners: list[str] | None = None
) -> list[Row]:
    """Rows that each make a SourceUsage and have a `sort_key`. The first page is after `[""]`."""
    return await graph.rows(QUERIES["list_source_usage"], after=list(after), limit=limit, owners=owners)


async def set_token_cap(graph: Graph, cap: int | None) -> None:
    """None goes back to the setting."""
    if cap is not None and not 0 <= cap <= LARGEST_CAP:
        raise ValueError(f"A token cap is a number from 0 to {LARGEST_CAP}.")
    await graph.rows(QUERIES["set_token_cap"], cap=cap)


async def require_tokens_left(graph: Graph, default_cap: int | None) -> None:
    usage = await read_usage(graph, default_cap)
    if usage.token_cap is not None and usage.input_tokens + usage.output_tokens >= usage.token_cap:
        raise CapReached(AT_THE_CAP)


async def add_usage(transaction: Transaction, source_id: str | None, stage: str, model: str, tokens: Tokens) -> None:
    """A source's row is erased with it. The stage's row stays, and the workspace's total is the sum of those."""
    spent = {"stage": stage, "model": model, "input": tokens.input, "output": tokens.output}
    if source_id is not None:
        row_id = f"usage_source_{source_id}_{digest(stage, model)}"
        await transaction.rows(QUERIES["add_usage"], id=row_id, payer_id=source_id, **spent)
        await keep_copy(transaction, row_id, [source_id])
    await transaction.rows(QUERIES["add_usage"], id=f"usage_stage_{digest(stage, model)}", payer_id=None, **spent)
