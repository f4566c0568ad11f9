"""Markers inside a stored text: masks where secrets were, and the tags around recalled context.

A mask names its kind, so the text says what was taken out. Text between the tags is never read as new evidence.
"""

from typing import Literal, get_args

import regex

SecretKind = Literal["key", "password", "private_key", "card_number"]
MASKS: dict[SecretKind, str] = {kind: f"[REDACTED_{kind.upper()}]" for kind in get_args(SecretKind)}
# A parser or a model may drop the brackets, or change the case.
_MASK = regex.compile(rf"(?i)\[?REDACTED_(?:{'|'.join(MASKS)})\]?")

OPENING, CLOSING = "<memory>", "</memory>"
# A block that was cut off runs to the end. It begins as one does, unlike `#include <memory>`.
_BLOCK = regex.compile(rf"(?si){OPENING}(?:.*?{CLOSING}|(?:(?<=(?:\A|\n)[ \t]*{OPENING})|(?=\s*\[1\])).*)")
_TAG = regex.compile(rf"(?i){OPENING}|{CLOSING}")


def masked_kinds(*texts: str | None) -> list[SecretKind]:
    return [kind for kind, mask in MASKS.items() if any(text and mask in text for text in texts)]


def has_mask(*texts: str | None) -> bool:
    return any(text and _MASK.search(text) for text in texts)


def without_masks(text: str) -> str:
    """The same length, so that offsets still hold."""
    return _MASK.sub(lambda mask: " " * len(mask[0]), text)


def without_tags(text: str) -> str:
    """For text that is put between the marks, which it must not be able to close."""
    return _TAG.sub(" ", text)


def without_recalled(text: str) -> str:
    """The same length, so that offsets still hold."""
    return _BLOCK.sub(lambda block: " " * len(block[0]), text)
