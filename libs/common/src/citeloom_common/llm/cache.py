"""Usable replies, kept in their workspace until a source that they draw on is erased. The data is not kept."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic

from citeloom_common.graph.copies import keep_copy
from citeloom_common.graph.store import Graph, Transaction, queries_beside
from citeloom_common.llm.prompts import Prompt, T
from citeloom_domain.ids import stable_id

QUERIES = queries_beside(__file__)


@dataclass(frozen=True)
class CacheEntry(Generic[T]):
    id: str
    model: str
    prompt: Prompt[T]
    source_ids: frozenset[str]

    async def read(self, graph: Graph) -> tuple[str, bool] | None:
        """The reply as JSON, and whether it is tied to all our sources."""
        rows = await graph.read(QUERIES["read_model_reply"], id=self.id, source_ids=sorted(self.source_ids))
        return (rows[0]["reply"], rows[0]["is_tied"]) if rows else None

    async def write(self, transaction: Transaction, value: T) -> None:
        reply = value.model_dump_json(by_alias=True, round_trip=True)
        origin = {"model": self.model, "prompt": self.prompt.version}
        await transaction.rows(QUERIES["write_model_reply"], id=self.id, reply=reply, **origin)
        await keep_copy(transaction, self.id, self.source_ids)


def entry_id(model: str, prompt: Prompt[Any], data: Mapping[str, Any]) -> str:
    return stable_id("reply", model, prompt.version, json.dumps(dict(data), sort_keys=True))
