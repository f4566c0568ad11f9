"""Giving a reply's keys the names that its schema has, where that is unambiguous."""

import re
from typing import Any

from citeloom_common.llm.scanning import Unreadable

Schema = dict[str, Any]

WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
# A key with one of these words holds a remark about the answer, or its opposite.
ASIDE = re.compile(
    r"analysis?|comment|error|explanation|message|note|reasoning|refusal|think|thinking|thought|warning"
    r"|excluded|invalid|missing|no|non|not|rejected"
)


def fit_keys(value: Any, schema: Schema, definitions: dict[str, Schema]) -> Any:
    """Unknown keys are dropped. Raises Unreadable if one of them may have been meant for a field that is missing."""
    schema = _resolve(schema, definitions)
    if isinstance(value, list) and "items" in schema:
        return [fit_keys(item, schema["items"], definitions) for item in value]
    if not (isinstance(value, dict) and schema.get("properties")):
        return value
    fields = schema["properties"]
    return {name: fit_keys(item, fields[name], definitions) for name, item in _renamed(value, list(fields)).items()}


def _resolve(schema: Schema, definitions: dict[str, Schema]) -> Schema:
    choices = [choice for choice in schema.get("anyOf", []) if choice.get("type") != "null"]
    if len(choices) == 1:
        schema = choices[0]
    return definitions[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema


def _renamed(value: dict[str, Any], fields: list[str]) -> dict[str, Any]:
    fitted = {key: item for key, item in value.items() if key in fields}
    strays = {key: item for key, item in value.items() if key not in fields}
    for is_same in (_same_letters, _kindred_words):
        missing = [field for field in fields if field not in fitted]
        pairs = [(key, field) for key in strays for field in missing if is_same(key, field)]
        for key, field in pairs:
            if sum(key == other or field == another for other, another in pairs) == 1:
                fitted[field] = strays.pop(key)
    missing = [field for field in fields if field not in fitted]
    strays = {key: item for key, item in strays.items() if not _is_aside(_words(key))}
    if len(missing) == len(strays) == 1 and _can_only_be_the_field(*strays.values(), others_fit=bool(fitted)):
        return fitted | dict(zip(missing, strays.values(), strict=True))
    # A field's default must not stand in for an answer under another name.
    if missing and (not fitted or any(item not in (None, [], "") for item in strays.values())):
        raise Unreadable(f"an object must have the keys {', '.join(fields)}")
    return fitted


def _can_only_be_the_field(item: Any, *, others_fit: bool) -> bool:
    """A list of objects must still fit by its own keys. A number or a flag may mean the opposite under another name."""
    if isinstance(item, list):
        return bool(item) and all(isinstance(each, dict) for each in item)
    return others_fit and isinstance(item, str)


def _same_letters(key: str, field: str) -> bool:
    return re.sub(r"[\W_]", "", key).lower() == re.sub(r"[\W_]", "", field).lower()


def _kindred_words(key: str, field: str) -> bool:
    """As `entity_name` and `name`, or `entity` and `entities`."""
    given, wanted = _words(key), _words(field)
    return bool(given) and (given <= wanted or wanted <= given) and not _is_aside(given ^ wanted)


def _is_aside(words: set[str]) -> bool:
    return any(map(ASIDE.fullmatch, words))


def _words(key: str) -> set[str]:
    return {re.sub(r"ies$", "y", word.lower()).removesuffix("s") for word in WORD.findall(key)}
