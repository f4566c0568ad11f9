"""Holding JSON to a type of `citeloom.types`. Before Python 3.12, pydantic refuses the standard library's TypedDict."""

from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict


def misfits(value, kind, path=""):
    origin, parts = get_origin(kind) or kind, get_args(kind)
    if kind is Any:
        return
    if origin in (Union, UnionType):
        tries = [list(misfits(value, each, path)) for each in parts if value is None or each is not NoneType]
        yield from min(tries, key=len)
    elif origin is Literal:
        yield from [f"{path} is {value!r}"] * (value not in parts)
    elif not isinstance(value, dict if is_typeddict(kind) else int | float if kind is float else origin):
        yield f"{path} is {value!r}"
    elif is_typeddict(kind):
        hints = get_type_hints(kind)
        yield from (f"{path}.{name} is missing or unnamed" for name in hints.keys() ^ value.keys())
        for name in hints.keys() & value.keys():
            yield from misfits(value[name], hints[name], f"{path}.{name}")
    elif origin in (list, dict):
        for each in value.values() if origin is dict else value:
            yield from misfits(each, parts[-1], f"{path}[]")
