"""What the OpenAPI document needs beyond what FastAPI infers."""

import json
import re
from collections import Counter
from typing import Any

from pydantic import BaseModel

SCHEMA_REFERENCE = re.compile(r'(?<="#/components/schemas/)[^"]+')
JSON_OBJECT = {"requestBody": {"required": True, "content": {"application/json": {"schema": {"type": "object"}}}}}


def named_by_titles(document: dict[str, Any]) -> dict[str, Any]:
    """Names each schema after its title, which is its class's name unless the class gives a `title`.

    The names are published as `citeloom.types`, so a class that is renamed keeps its old name as its title.
    """
    schemas = document["components"]["schemas"]
    names = {name: re.sub(r"\W", "_", schema["title"]) for name, schema in schemas.items()}
    if shared := [title for title, count in Counter(names.values()).items() if count > 1]:
        raise ValueError(f"Several schemas have the title {shared[0]}. A subclass inherits one unless it has its own.")
    renamed = dict(sorted((names[name], schema) for name, schema in schemas.items()))
    text = json.dumps(document | {"components": document["components"] | {"schemas": renamed}})
    return dict(json.loads(SCHEMA_REFERENCE.sub(lambda name: names[name[0]], text)))


def json_body(model: type[BaseModel]) -> dict[str, Any]:
    """Describes the body of a route that reads it itself."""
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
