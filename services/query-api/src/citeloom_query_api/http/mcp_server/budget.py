"""Fitting a tool's result into a number of tokens."""

import json
from bisect import bisect_right
from collections.abc import Mapping
from typing import Any

from citeloom_query_api.base.tokens import count_tokens, cut_to_tokens

Json = dict[str, Any]
# Only prose is ever cut, never an id or a time.
PROSE = ("text", "quote", "title", "message")
CUT_MARK = "…"


def as_text(result: Json) -> str:
    return json.dumps(result, ensure_ascii=False, separators=(",", ":"))


def only(record: Mapping[str, Any], *names: str) -> Json:
    return {name: value for name, value in record.items() if name in names}


def fit(head: Json, items: list[Json], budget: int) -> Json:
    """As many of the first items as fit, each with its evidence. A first one that is too long is shortened."""

    def result(count: int) -> Json:
        return dict(_filled(head | {"items": items[:count], "left_out": len(items) - count}))

    count = bisect_right(range(1, len(items) + 1), budget, key=lambda count: _size(result(count)))
    if count or not items:
        return result(count)
    longest = bisect_right(range(1, budget), budget, key=lambda tokens: _size(_cut(result(1), tokens)))
    return dict(_cut(result(1), longest)) if longest else result(0)


def _size(result: Json) -> int:
    return count_tokens(as_text(result))


def _filled(value: Any) -> Any:
    """Without its nulls, which would only cost tokens."""
    if isinstance(value, dict):
        return {name: _filled(each) for name, each in value.items() if each is not None}
    return list(map(_filled, value)) if isinstance(value, list) else value


def _cut(value: Any, tokens: int, name: str = "") -> Any:
    """With each text cut to some tokens, and one piece of evidence."""
    if isinstance(value, dict):
        return {key: _cut(each, tokens, key) for key, each in value.items()}
    if isinstance(value, list):
        return [_cut(each, tokens) for each in (value[:1] if name == "evidence" else value)]
    if name in PROSE and (start := cut_to_tokens(value, tokens)) != value:
        return start + CUT_MARK
    return value
