"""Results as the leaderboards and the critic get them."""

from citeloom_domain.research.results import EntityRef, ResolvedResult
from citeloom_domain.text.names import plain_name


def thing(name):
    return name and EntityRef(id=plain_name(name), name=name)


def column(paper, rows, dataset="FenBench", metric="F1", split="dev", **fields):
    """`paper` is its year. Each row is a method, its value, and its origin if that is not `baseline_run`."""
    where = {"paper_id": paper, "document_id": paper, "date": paper, "split": split, "table": "1"} | fields
    return [
        ResolvedResult(
            id=f"{paper} {where['table']} {method} {value}",
            method=thing(method),
            dataset=thing(dataset),
            metric=thing(metric),
            value=value,
            origin=origin[0] if origin else "baseline_run",
            **where,
        )
        for method, value, *origin in rows
    ]
