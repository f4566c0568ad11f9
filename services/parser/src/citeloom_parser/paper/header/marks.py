"""The marks that link an author to an address or a footnote."""

import re

# Private-use characters, which the readers have removed from every document.
_OPEN, _CLOSE = "\ue000", "\ue001"
MARK = f"{_OPEN}[^{_CLOSE}]*{_CLOSE}"
_SIGNS = "*∗†‡§¶‖⋆★♠♣♥♦♢♡◇◊♯♮♭✉#"
_PLAIN = re.compile(
    rf"{MARK}|(<sup>[^<]*</sup>|\^[\w,*]+\^?|[{_SIGNS}]+|\(\d(?:, ?\d)*\)|(?<=[^\W\d_]{{2}})\d(?:,\d)*\b"
    r"|(?:^|(?<=[,;] ))\d\d?\.?(?= ?[A-Z][a-z]|$)"
    # What OCR makes of a raised digit.
    r"|(?<=[a-z]{2})[!?'’°®]+(?![^\W\d])|(?<!\S)[!?'‘’°®](?=[A-Z]))"
)
_ONE_MARK = re.compile(r"\d+|[^\s,.()^]")


def as_mark(signs: str) -> str:
    return f"{_OPEN}{signs}{_CLOSE}"


def mark_plain_signs(text: str) -> str:
    """Typed and scanned text does not show what was raised, so there a mark is known by its shape."""
    return _PLAIN.sub(lambda found: as_mark(re.sub("</?sup>", "", found[1])) if found[1] else found[0], text)


def marks_in(text: str) -> list[str]:
    return _ONE_MARK.findall(text.replace(_OPEN, " ").replace(_CLOSE, " ").replace("∗", "*"))
