"""Noticing that a server cut a prompt to fit its window. Ollama reports no error, and counts only what it kept."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import regex

from citeloom_common.llm.outcomes import Failure
from citeloom_common.llm.prompts import count_tokens

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}"
# Tokenizers split a text about this finely before they merge, so nearly every match is one token or more.
PRE_TOKEN = regex.compile(
    rf"[{UNSPACED}]{{1,2}}|[^\s\p{{L}}\p{{N}}]?[[\p{{L}}\p{{M}}]--[{UNSPACED}]]+|\p{{N}}{{1,3}}|[^\s\p{{L}}\p{{N}}]+",
    regex.VERSION1,
)
# The share of our lowest estimate below which no tokenizer's count of a whole prompt is expected to fall.
LEAST_SHARE = 0.85
# A lower count is a placeholder, since no window is so small.
FEWEST_TOKENS_KEPT = 200
OLLAMA = "fp_ollama"
# Some Ollama releases keep exactly the window, or one token less. That shows even a slight cut.
FULL_WINDOWS = frozenset(2**power - less for power in range(11, 21) for less in (0, 1))
# After this long a prompt of the same length is tried again, since the operator may have widened the window.
REMEMBERED_SECONDS = 600.0
CUT_PROMPT = Failure(
    "cut the prompt, which is longer than its window. For Ollama, raise OLLAMA_CONTEXT_LENGTH", clues="prompt too long"
)


def was_prompt_cut(answer: Any, messages: Sequence[Any]) -> bool:
    """From a completion, or from the chunk of a stream that has the usage."""
    match answer:
        case {"usage": {"prompt_tokens": int(read)} as usage} if read >= FEWEST_TOKENS_KEPT:
            # A whole prompt may have just that length, and our count of it is then no higher.
            if answer.get("system_fingerprint") == OLLAMA and read in FULL_WINDOWS:
                return _size(messages) > read
            return _has_over("\n".join(_texts(messages)), math.ceil((read + _cached(usage)) / LEAST_SHARE))
    return False


class ShortestCut:
    """The size of the shortest prompt that was cut lately, so that a person is not shown a second reply to one."""

    def __init__(self) -> None:
        self._size = 0
        self._until = -math.inf

    def note(self, messages: Sequence[Any], now: float) -> None:
        if not self.would_cut(messages, now):
            self._size, self._until = _size(messages), now + REMEMBERED_SECONDS

    def would_cut(self, messages: Sequence[Any], now: float) -> bool:
        return now < self._until and _size(messages) >= self._size


def _has_over(text: str, tokens: int) -> bool:
    """Whether both estimates exceed `tokens`, since either alone runs high on some texts."""
    return count_tokens(text) > tokens and next(islice(PRE_TOKEN.finditer(text), tokens, None), None) is not None


def _cached(usage: Any) -> int:
    """Some gateways leave what they read from their cache out of `prompt_tokens`."""
    counts = [usage.get("cache_read_input_tokens"), usage.get("cache_creation_input_tokens")]
    match usage:
        case {"prompt_tokens_details": {"cached_tokens": int(cached)}} if cached > usage["prompt_tokens"]:
            counts.append(cached)
    return sum(count for count in counts if isinstance(count, int) and count > 0)


def _size(messages: Sequence[Any]) -> int:
    return sum(map(count_tokens, _texts(messages)))


def _texts(messages: Sequence[Any]) -> Iterator[str]:
    for message in messages:
        content = message.get("content")
        for part in content if isinstance(content, list) else [{"text": content}]:
            if isinstance(part, dict) and isinstance(part.get("text"), str):
                yield part["text"]
