"""Reading a model's text: keeping its reasoning out, finding the JSON among chatter, and fitting its keys to a schema.

An unambiguous mistake is repaired, and any other is refused.
"""

import json
import re
from typing import Any, NamedTuple

import regex
from pydantic import ValidationError

from citeloom_common.llm.prompts import Prompt, T

SCHEMA_KEYWORDS = frozenset({"properties", "$defs", "$schema", "json_schema"})
FAULTS_NAMED = 3

TAG_NAMES = "think|thinking|thought|reasoning"
CLOSING_TAG = re.compile(rf"</(?:{TAG_NAMES})>|\[/THINK\]", re.IGNORECASE)
LANDMARK = re.compile(
    rf"(?P<closing>{CLOSING_TAG.pattern})|(?P<opening><(?:{TAG_NAMES})>|\[THINK\])|[\[{{]", re.IGNORECASE
)
# Such as [sic] or {name}.
BRACKETED_WORDS = re.compile(r'[\[{][^\[\]{}"]*[\]}]')
FENCE = re.compile(r"(```\w*)?")

Schema = dict[str, Any]
WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
# A key with one of these words holds a remark about the answer, or its opposite.
ASIDE = re.compile(
    r"analysis?|comment|error|explanation|message|note|reasoning|refusal|think|thinking|thought|warning"
    r"|excluded|invalid|missing|no|non|not|rejected"
)
# After a quotation mark or a backtick, a tag is being talked about.
TAG = regex.compile(rf"(?i)(?<![`'\"“‘])(?:(?P<opening><(?:{TAG_NAMES})>|\[THINK\])|{CLOSING_TAG.pattern})")
CLOSING = regex.compile(rf"(?i){CLOSING_TAG.pattern}")


class Unreadable(ValueError):
    """The message is a complaint that can be shown to the model. It quotes none of the text."""


class FoundJson(NamedTuple):
    value: Any
    # Nothing but a fence shares its lines, as words would with a citation such as [1].
    stands_alone: bool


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


def _the_answer(found: list[FoundJson], fields: dict[str, Any]) -> Any:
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


def find_json(text: str) -> list[FoundJson]:
    """The outermost objects and arrays that follow any reasoning.

    The text is read from left to right, so a tag that a JSON string quotes is no tag.
    """
    found: list[FoundJson] = []
    position = answer_start = 0
    while landmark := LANDMARK.search(text, position):
        start = landmark.start()
        if landmark["closing"]:
            # Some templates put the opening tag in the prompt, so all that came before was reasoning.
            found, position, answer_start = [], landmark.end(), landmark.end()
        elif landmark["opening"]:
            position = _end_of_reasoning(text, start, "the reasoning never ends")
        else:
            try:
                value, position = DECODER.raw_decode(text, start)
            except (ValueError, RecursionError) as error:
                position = _past_broken_json(text, start, error)
            else:
                found.append(FoundJson(value, _stands_alone(text[answer_start:start], text[position:])))
    return found


def is_reasoning(text: str) -> bool:
    """Whether a reply that ran out of budget spent it on something other than the answer."""
    return not text.lstrip().startswith(("{", "[", "```")) or text.lstrip().upper().startswith("[THINK]")


def _past_broken_json(text: str, start: int, error: Exception) -> int:
    """Never a place within it, since a whole `[]` inside cut-off JSON would pass for an empty answer."""
    if words := BRACKETED_WORDS.match(text, start):
        return words.end()
    reached = len(text)
    if isinstance(error, json.JSONDecodeError) and not error.msg.startswith(("Unterminated", "Invalid \\")):
        reached = error.pos
    return _end_of_reasoning(text, reached, "the JSON is malformed or cut off")


def _end_of_reasoning(text: str, position: int, complaint: str) -> int:
    closing = CLOSING_TAG.search(text, position)
    if closing is None:
        raise Unreadable(complaint)
    return closing.start()


def _stands_alone(before: str, after: str) -> bool:
    return all(FENCE.fullmatch(rest.strip()) for rest in (before.rpartition("\n")[2], after.partition("\n")[0]))


def _refuse_constant(name: str) -> None:
    raise ValueError(f"{name} is not JSON")


# Not strict, so a line break may stand in a string as it is.
DECODER = json.JSONDecoder(strict=False, parse_constant=_refuse_constant)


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


class ReasoningFilter:
    """Removes reasoning from a stream. Some templates open the tag in the prompt, so only its closing tag is seen."""

    def __init__(self, *, expects_bare_closing: bool = False) -> None:
        # All that may be shown so far. It grows, unless a bare closing tag shows that it was reasoning.
        self.answer = ""
        self.had_bare_closing = False
        self._is_holding = expects_bare_closing
        self._is_inside = False
        self._has_seen_tag = False
        self._text = ""
        self._position = 0

    def feed(self, piece: str) -> None:
        self._text += piece
        while tag := (CLOSING if self._is_inside else TAG).search(self._text, self._position, partial=True):
            self._advance(tag.start())
            if tag.partial:
                return
            self._pass(tag)
        self._advance(len(self._text))

    def finish(self, *, is_whole: bool) -> None:
        """What was held for a tag that never came is the answer, unless the reply was cut short."""
        if self._is_holding and is_whole:
            self._show(self._text)
        self._advance(len(self._text))

    def _advance(self, end: int) -> None:
        if not (self._is_inside or self._is_holding):
            self._show(self._text[self._position : end])
        self._position = end

    def _pass(self, tag: regex.Match[str]) -> None:
        opens = not self._is_inside and bool(tag["opening"])
        if not (opens or self._has_seen_tag):
            self.answer, self.had_bare_closing = "", True
        self._is_inside, self._is_holding, self._has_seen_tag, self._position = opens, False, True, tag.end()

    def _show(self, text: str) -> None:
        self.answer += text if self.answer else text.lstrip()


def has_bare_closing(text: str) -> bool:
    first = TAG.search(text)
    return first is not None and not first["opening"]
