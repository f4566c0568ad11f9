"""Refuses the query parameters that the framework would drop, so that a misspelt filter never returns everything."""

from typing import Any, get_args, get_origin

from fastapi import Request
from fastapi.dependencies.utils import get_flat_params
from fastapi.params import Cookie, Header

from citeloom_query_api.base.problems import invalid

MOST_NAMED = 10


async def refuse_unread_parameters(request: Request) -> None:
    given = request.query_params
    if not given:
        return
    taken = _parameters_taken(request)
    if unknown := [name for name in given if name not in taken]:
        named, known = ", ".join(f"“{name}”" for name in unknown[:MOST_NAMED]), ", ".join(sorted(taken))
        raise invalid(f"Unknown query parameter: {named}. This route takes {known or 'none'}.")
    for name in given:
        if not _is_list(taken[name]) and len(set(given.getlist(name))) > 1:
            raise invalid(f"The query parameter “{name}” takes one value, and was given several.")


def _parameters_taken(request: Request) -> dict[str, Any]:
    """The type of each. The fields of a model that is read from the query have no mark of their place."""
    return {
        field.alias: field.field_info.annotation
        for field in get_flat_params(request.scope["route"].dependant)
        if not (isinstance(field.field_info, Header | Cookie) or field.alias in request.path_params)
    }


def _is_list(annotation: Any) -> bool:
    return get_origin(annotation) is list or any(map(_is_list, get_args(annotation)))
