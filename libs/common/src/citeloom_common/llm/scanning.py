"""Finding the JSON in a model's text, among reasoning, fences and chatter."""

import json
import re
from typing import Any, NamedTuple

TAG_NAMES = "think|thinking|thought|reasoning"
CLOSING_TAG = re.compile(rf"</(?:{TAG_NAMES})>|\[/THINK\]", re.IGNORECASE)
LANDMARK = re.compile(
    rf"(?P<closing>{CLOSING_TAG.pattern})|(?P<opening><(?:{TAG_NAMES})>|\[THINK\])|[\[{{]", re.IGNORECASE
)
# Such as [sic] or {name}.
BRACKETED_WORDS = re.compile(r'[\[{][^\[\]{}"]*[\]}]')
FENCE = re.compile(r"(```\w*)?")


class Unreadable(ValueError):
    """The message is a complaint that can be shown to the model. It quotes none of the text."""


class Found(NamedTuple):
    value: Any
    # Nothing but a fence shares its lines, as words would with a citation such as [1].
    stands_alone: bool


def find_json(text: str) -> list[Found]:
    """The outermost objects and arrays that follow any reasoning.

    The text is read from left to right, so a tag that a JSON string quotes is no tag.
    """
    found: list[Found] = []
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
                found.append(Found(value, _stands_alone(text[answer_start:start], text[position:])))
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
