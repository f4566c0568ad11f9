"""The marks around recalled context. Text between them is never read as new evidence."""

import regex

OPENING, CLOSING = "<memory>", "</memory>"
# A block that was cut off runs to the end. It begins as one does, unlike `#include <memory>`.
_BLOCK = regex.compile(rf"(?si){OPENING}(?:.*?{CLOSING}|(?:(?<=(?:\A|\n)[ \t]*{OPENING})|(?=\s*\[1\])).*)")
_TAG = regex.compile(rf"(?i){OPENING}|{CLOSING}")


def without_tags(text: str) -> str:
    """For text that is put between the marks, which it must not be able to close."""
    return _TAG.sub(" ", text)


def without_recalled(text: str) -> str:
    """The same length, so that offsets still hold."""
    return _BLOCK.sub(lambda block: " " * len(block[0]), text)
