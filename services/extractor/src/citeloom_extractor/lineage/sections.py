"""Which part of a paper a sentence is in."""

from bisect import bisect_right
from typing import Literal

import regex

from citeloom_domain.parsed import ParsedDocument, Section

Part = Literal["opening", "introduction", "related", "method", "experiments", "conclusion", "back"]

_HEADINGS: list[tuple[Part, regex.Pattern[str]]] = [
    ("opening", regex.compile(r"(?i)^(?:abstract|keywords)")),
    ("introduction", regex.compile(r"(?i)^(?:introduction|motivation)")),
    (
        "related",
        regex.compile(r"(?i)\b(?:(?:related|prior|previous) (?:work|research)|background|preliminar|literature)"),
    ),
    ("conclusion", regex.compile(r"(?i)\b(?:conclu|summary$)")),
    ("back", regex.compile(r"(?i)^(?:references|bibliography|acknowledg|appendi|supplementa)")),
    ("experiments", regex.compile(r"(?i)\b(?:experiment|evaluation|results|ablation|discussion|limitations)")),
]
# What stands in for the abstract of a paper that has no headings.
_OPENING_CHARACTERS = 2000


class PaperParts:
    def __init__(self, parsed: ParsedDocument) -> None:
        sections = [section for section in parsed.sections if section.parent is None]
        self._starts = [0]
        self._parts: list[Part] = ["opening"]
        for section in sections:
            self._starts.append(section.start)
            self._parts.append(self._part(section))
        if not sections:
            self._starts.append(_OPENING_CHARACTERS)
            self._parts.append("method")

    def _part(self, section: Section) -> Part:
        """Method sections have all sorts of headings, so they are known by coming before the experiments."""
        if section.appendix or "back" in self._parts:
            return "back"
        unknown: Part = "experiments" if "experiments" in self._parts and "method" in self._parts else "method"
        return next((part for part, heading in _HEADINGS if heading.search(section.title)), unknown)

    def at(self, offset: int) -> Part:
        return self._parts[bisect_right(self._starts, offset) - 1]
