"""The masks that stand in a text where secrets were. Each names its kind, so a stored text says what was taken out."""

from typing import Literal, get_args

import regex

SecretKind = Literal["key", "password", "private_key", "card_number"]
MASKS: dict[SecretKind, str] = {kind: f"[REDACTED_{kind.upper()}]" for kind in get_args(SecretKind)}
# A parser or a model may drop the brackets, or change the case.
_MASK = regex.compile(rf"(?i)\[?REDACTED_(?:{'|'.join(MASKS)})\]?")


def masked_kinds(*texts: str | None) -> list[SecretKind]:
    return [kind for kind, mask in MASKS.items() if any(text and mask in text for text in texts)]


def has_mask(*texts: str | None) -> bool:
    return any(text and _MASK.search(text) for text in texts)


def without_masks(text: str) -> str:
    """The same length, so that offsets still hold."""
    return _MASK.sub(lambda mask: " " * len(mask[0]), text)
