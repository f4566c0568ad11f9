"""Describes the body of a route that reads it itself."""

from typing import Any

from pydantic import BaseModel


def json_body(model: type[BaseModel]) -> dict[str, Any]:
    schema = model.model_json_schema()
    content = {"application/json": {"schema": _inlined(schema, schema.pop("$defs", {}))}}
    return {"requestBody": {"required": True, "content": content}}


def _inlined(part: Any, definitions: dict[str, Any]) -> Any:
    """The framework does not list these definitions, so a reference to one would lead nowhere."""
    if isinstance(part, list):
        return [_inlined(each, definitions) for each in part]
    if not isinstance(part, dict):
        return part
    part = definitions[part["$ref"].rpartition("/")[2]] if "$ref" in part else part
    return {name: _inlined(value, definitions) for name, value in part.items()}
