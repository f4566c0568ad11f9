"""A prompt: instructions, and the schema of the reply. Data never stands among the instructions."""

import json
import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema

from citeloom_domain.ids import digest
from citeloom_domain.text.storable import storable

T = TypeVar("T", bound=BaseModel)
Tier = Literal["main", "auxiliary"]
Message = dict[str, str]

FRAME = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8")
VERSION_DIGITS = 12
# The usual figure for English. Counting bytes allows for other scripts, which take more tokens a character.
BYTES_PER_TOKEN = 4
SHORTEST_REPLY_TOKENS = 32
DATA_TOKENS_PER_REPLY_TOKEN = 3


class Tokens(NamedTuple):
    input: int = 0
    output: int = 0

    @property
    def total(self) -> int:
        return self.input + self.output


class Prompt(Generic[T]):
    def __init__(
        self, name: str, instructions: str, schema: type[T], *, tier: Tier = "auxiliary", max_output_tokens: int = 1024
    ) -> None:
        self.name = name
        self.schema = schema
        self.tier = tier
        self.max_output_tokens = max_output_tokens
        self.json_schema = schema.model_json_schema(schema_generator=_EveryFieldRequired)
        # The schema is shown in every mode, since a server that enforces one may not show it to the model.
        self._system = FRAME.format(name=name, instructions=instructions.strip(), schema=as_json(self.json_schema))
        self.version = f"{name}@{digest(self._system)[:VERSION_DIGITS]}"

    def messages(self, data: Mapping[str, Any]) -> list[Message]:
        return [{"role": "system", "content": self._system}, {"role": "user", "content": as_json(dict(data))}]

    def estimate(self, data: Mapping[str, Any]) -> Tokens:
        """What one call is likely to cost, without retries or reasoning."""
        data_tokens = count_tokens(as_json(dict(data)))
        output = SHORTEST_REPLY_TOKENS + data_tokens // DATA_TOKENS_PER_REPLY_TOKEN
        return Tokens(count_tokens(self._system) + data_tokens, min(output, self.max_output_tokens))


def prompt_beside(module_file: str, schema: type[T], **options: Any) -> Prompt[T]:
    """The prompt in the `.txt` file that has a module's name. That is its name too, unless `name` is given."""
    path = Path(module_file).with_suffix(".txt")
    return Prompt(options.pop("name", path.stem), path.read_text(encoding="utf-8"), schema, **options)


def rejection(reply: str, complaint: str) -> list[Message]:
    """The turns that ask again. A complaint may quote a document, so it is data too."""
    return [{"role": "assistant", "content": reply}, {"role": "user", "content": as_json({"rejected": complaint})}]


def count_tokens(text: str) -> int:
    return math.ceil(len(text.encode(errors="replace")) / BYTES_PER_TOKEN)


def as_json(value: Any) -> str:
    return storable(json.dumps(value, ensure_ascii=False, separators=(",", ":")))


class _EveryFieldRequired(GenerateJsonSchema):
    """A server that enforces a schema lets a small model answer `{}` if no field is required."""

    def field_is_required(self, field: Any, total: bool) -> bool:
        return True

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def default_schema(self, schema: Any) -> dict[str, Any]:
        return self.generate_inner(schema["schema"])

    def model_schema(self, schema: Any) -> dict[str, Any]:
        return super().model_schema(schema) | {"additionalProperties": False}
