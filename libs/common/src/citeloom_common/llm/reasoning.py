"""Keeping a model's reasoning out of a reply that arrives in pieces."""

import regex

from citeloom_common.llm.replies import CLOSING_TAG, TAG_NAMES

# After a quotation mark or a backtick, a tag is being talked about.
TAG = regex.compile(rf"(?i)(?<![`'\"“‘])(?:(?P<opening><(?:{TAG_NAMES})>|\[THINK\])|{CLOSING_TAG.pattern})")
CLOSING = regex.compile(rf"(?i){CLOSING_TAG.pattern}")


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
