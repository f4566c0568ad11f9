"""What the OpenAPI document needs beyond what FastAPI infers."""

import json
import re
from typing import Any

from pydantic import BaseModel

SCHEMA_REFERENCE = re.compile(r'(?<="#/components/schemas/)[^"]+')


def named_by_titles(document: dict[str, Any]) -> dict[str, Any]:
    """Names each schema after its title, which is its class's name unless the model's config gives another.

    The names are published as `citeloom.types`, so a class that is renamed keeps its old name as its title.
    """
    schemas = document["components"]["schemas"]
    names = {name: re.sub(r"\W", "_", schema["title"]) for name, schema in schemas.items()}
    if len(set(names.values())) < len(names):
        raise ValueError("Two schemas have the same title.")
    components = document["components"] | {
        "schemas": {names[name]: schemas[name] for name in sorted(names, key=names.__getitem__)}
    }
    text = json.dumps(document | {"components": components})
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
