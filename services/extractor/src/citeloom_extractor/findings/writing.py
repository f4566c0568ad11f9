"""Findings as evidence. A source keeps one mention of each name, so those that it has already are reused."""

import asyncio
from collections.abc import Iterator
from typing import get_args

from citeloom_common.evidence import dirty_key, write_evidence
from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Row
from citeloom_common.ids import stable_id
from citeloom_common.names import NAME_KEYS, name_key
from citeloom_common.parsed import ParsedDocument
from citeloom_common.worker.stage import Work
from citeloom_extractor.findings.finding import find_findings
from citeloom_extractor.findings.model import Findings, Kind, Named, Result
from citeloom_extractor.mentions import model as mentions
from citeloom_extractor.results.vocabulary import Vocabulary

QUERIES = queries_beside(__file__)
ORIGIN = "rule:findings"
ROLES = ("proposes", "introduces", "uses", "evaluates_on", "tasks")


async def write_findings(work: Work, parsed: ParsedDocument, vocabulary: Vocabulary | None = None) -> None:
    """Call this after the source's mentions have been written."""
    findings = await asyncio.to_thread(find_findings, parsed, vocabulary)
    kinds = [*get_args(mentions.Kind), *get_args(Kind)]
    known = await work.workspace.graph.rows(
        QUERIES["mentions_of_this_run"], source_id=work.source_id, run=work.event.run, kinds=kinds
    )
    named = _NamedRows(work.source_id, parsed, [row for row in known if row["origin"] != ORIGIN])
    for role in ROLES:
        for rank, each in enumerate(getattr(findings, role)):
            named.give_role(each, role, rank)
    results = list(_result_rows(work.source_id, parsed, findings, named))
    await work.write_query(QUERIES["clear_roles"], kept=list(named.by_id))
    await write_evidence(work, QUERIES["write_named"], [{"properties": row} for row in named.by_id.values()])
    await write_evidence(work, QUERIES["write_results"], results)


class _NamedRows:
    def __init__(self, source_id: str, parsed: ParsedDocument, known: list[Row]) -> None:
        self.by_id: dict[str, Row] = {}
        self._source_id = source_id
        self._parsed = parsed
        self._known = {row["expansion_key"]: row for row in known} | {row["name_key"]: row for row in known}

    def mention_id(self, named: Named | None) -> str | None:
        return self._row(named)["id"] if named else None

    def give_role(self, named: Named, role: str, rank: int) -> None:
        row = self._row(named)
        row["roles"] = [*dict.fromkeys([*row["roles"], role])]
        row["rank"] = rank if row["rank"] is None else row["rank"]
        row["task_of"] = list(getattr(named, "of", ())) or row["task_of"]

    def _row(self, named: Named) -> Row:
        key = name_key(named.name)
        known = self._known.get(key)
        own = {"id": known["id"], "dirty_keys": known["dirty_keys"]} if known else self._new(named, key)
        return self.by_id.setdefault(own["id"], own | {"kind": named.kind, "roles": [], "rank": None, "task_of": None})

    def _new(self, named: Named, key: str) -> Row:
        quote = self._parsed.text[named.start : named.end]
        return {
            "id": stable_id("mention", self._source_id, key, ORIGIN),
            "name": named.name,
            "name_key": key,
            "origin": ORIGIN,
            "uses": 1,
            "quote": quote,
            # The words that stand for the name, such as "Ours".
            "written": quote,
            "dirty_keys": [dirty_key(NAME_KEYS, key)],
            **self._parsed.locate(named.start, named.end)._asdict(),
        }


def _result_rows(source_id: str, parsed: ParsedDocument, findings: Findings, named: _NamedRows) -> Iterator[Row]:
    for position, result in enumerate(findings.results):
        yield {
            "properties": _result_properties(source_id, parsed, result) | {"position": position},
            **{field: named.mention_id(getattr(result, field)) for field in ("method", "dataset", "metric")},
        }


def _result_properties(source_id: str, parsed: ParsedDocument, result: Result) -> Row:
    return result.model_dump(exclude={"method", "dataset", "metric", "origin"}) | {
        "id": stable_id("result", source_id, result.start, result.end, result.part),
        "quote": parsed.text[result.start : result.end],
        # Every item's `origin` is the rule that made it.
        "origin": "rule:tables",
        "reported_as": result.origin,
    }
