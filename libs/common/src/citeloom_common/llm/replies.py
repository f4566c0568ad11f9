"""Parsing a model's text as a prompt's schema: finding the JSON among reasoning and chatter, and fitting its keys.

An unambiguous mistake is repaired, and any other is refused.
"""

import json
from typing import Any

from pydantic import ValidationError

from citeloom_common.llm.keys import fit_keys
from citeloom_common.llm.prompts import Prompt, T
from citeloom_common.llm.scanning import Found, Unreadable, find_json

SCHEMA_KEYWORDS = frozenset({"properties", "$defs", "$schema", "json_schema"})
FAULTS_NAMED = 3


def read_reply(text: str, prompt: Prompt[T]) -> T:
    """Raises Unreadable."""
    schema = prompt.json_schema
    answer = _the_answer(find_json(text), schema.get("properties", {}))
    try:
        fitted = fit_keys(answer, schema, schema.get("$defs", {}))
        # As JSON, which refuses half a surrogate pair here. Neo4j's driver would fail on it later.
        return prompt.schema.model_validate_json(json.dumps(fitted))
    except ValidationError as error:
        faults = [f"{'.'.join(map(str, fault['loc'])) or 'the reply'}: {fault['msg']}" for fault in error.errors()]
        raise Unreadable("; ".join(faults[:FAULTS_NAMED])) from None


def _the_answer(found: list[Found], fields: dict[str, Any]) -> Any:
    objects = [each.value for each in found if isinstance(each.value, dict)]
    answers = [value for value in objects if not (value.keys() - fields.keys()) & SCHEMA_KEYWORDS]
    arrays = [each.value for each in found if isinstance(each.value, list) and each.stands_alone]
    if [field.get("type") for field in fields.values()] == ["array"]:
        answers += [dict.fromkeys(fields, array) for array in arrays]
    if not answers:
        raise Unreadable("it is the schema, and not data that fits it" if objects else "it holds no JSON object")
    if any(answer != answers[0] for answer in answers):
        raise Unreadable("it holds more than one answer")
    return answers[0]
