"""The parameters that a server accepts. They are learnt from its refusals, and never from a model's name."""

import re
from dataclasses import dataclass, replace
from typing import Any, Self

from citeloom_common.llm.outcomes import Failure
from citeloom_common.llm.prompts import Message, Prompt
from citeloom_common.settings import Settings

# By setting: what a refusal of it mentions, and its values from the best to the one that sends nothing.
CHOICES = {
    "llm_temperature": (re.compile(r"temperature"), ("on", "off")),
    "llm_max_tokens_parameter": (
        re.compile(r"max_(completion_)?tokens"),
        ("max_tokens", "max_completion_tokens", "off"),
    ),
    "llm_structured_output": (
        re.compile(r"response.?format|json.(schema|object|mode)|structured.output|grammar"),
        ("json_schema", "json_object", "plain"),
    ),
}
LONGEST_SCHEMA_NAME = 64


@dataclass(frozen=True)
class Dialect:
    """Each field is named for the setting that would fix it."""

    llm_temperature: str
    llm_max_tokens_parameter: str
    llm_structured_output: str

    @classmethod
    def first(cls, settings: Settings) -> Self:
        chosen = {name: getattr(settings, name) for name in CHOICES}
        return cls(**{name: CHOICES[name][1][0] if value == "auto" else value for name, value in chosen.items()})

    def plain_body(self, messages: list[Message], budget: int) -> dict[str, Any]:
        body: dict[str, Any] = {"messages": messages}
        if self.llm_temperature != "off":
            body["temperature"] = 0
        if self.llm_max_tokens_parameter != "off":
            body[self.llm_max_tokens_parameter] = budget
        return body

    def body(self, prompt: Prompt[Any], messages: list[Message], budget: int) -> dict[str, Any]:
        body = self.plain_body(messages, budget)
        if self.llm_structured_output != "plain":
            body["response_format"] = {"type": self.llm_structured_output}
        if self.llm_structured_output == "json_schema":
            name = re.sub(r"[^A-Za-z0-9_-]", "_", prompt.name)[:LONGEST_SCHEMA_NAME]
            body["response_format"]["json_schema"] = {"name": name, "schema": prompt.json_schema}
        return body

    def after(self, failure: Failure, settings: Settings) -> Self | None:
        """The dialect to try next, without the parameter that a refusal names. Some servers refuse one with a 500."""
        if not (failure.is_invalid_request or failure.is_server_error):
            return None
        named = [name for name, (mention, _) in CHOICES.items() if mention.search(failure.clues)]
        return next(filter(None, (self.lesser(name, settings) for name in named)), None)

    def lesser(self, name: str, settings: Settings) -> Self | None:
        """This dialect with one parameter's next fallback. None if it has no more, or the user has fixed it."""
        values = CHOICES[name][1]
        rest = values[values.index(getattr(self, name)) + 1 :]
        return replace(self, **{name: rest[0]}) if rest and getattr(settings, name) == "auto" else None

    def follows(self, other: Self) -> bool:
        """Whether it has fallen back at least as far as the other, in every parameter."""
        return all(
            values.index(getattr(self, name)) >= values.index(getattr(other, name))
            for name, (_, values) in CHOICES.items()
        )
