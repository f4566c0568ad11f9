"""What a caption says of where a table's numbers came from."""

import regex

from citeloom_extractor.findings.roles import family
from citeloom_extractor.results.labels import MARKS, Label
from citeloom_extractor.results.methods import tells_origin

_CLAUSE_END = regex.compile(r"(?<!\bal)\. |; ")
_FOOTNOTE = regex.compile(rf"(?P<mark>[{MARKS}])(?P<note>[^{MARKS}]*)")
_OF_ALL_OTHERS = regex.compile(r"(?i)\b(?:baselines?|other|comparison|competing)\b")
_CAPITALISED = regex.compile(r"\b\p{L}*\p{Lu}[\p{L}\d]*")


class Remarks:
    def __init__(self, caption: str) -> None:
        self._footnotes: dict[str, Label] = {}
        self._general: list[str] = []
        for position, clause in enumerate(_CLAUSE_END.split(caption)):
            found = list(_FOOTNOTE.finditer(clause))
            # A mark means the words after it, or its whole clause if it has that to itself.
            for match in found:
                note = clause if len(found) == 1 else match["note"]
                self._footnotes[match["mark"]] = Label(note, 0, 0, marks=match["mark"])
            # The first clause says what is compared, as in "with previous baselines".
            if position and not found and tells_origin(clause):
                self._general.append(clause)

    def about(self, label: Label) -> list[Label]:
        """A label's footnotes. Failing those, the clauses that name its method or speak of all the baselines."""
        footnotes = [self._footnotes[mark] for mark in label.marks if mark in self._footnotes]
        return footnotes or [Label(clause, 0, 0) for clause in self._general if _covers(clause, label)]


def _covers(clause: str, label: Label) -> bool:
    return bool(_OF_ALL_OTHERS.search(clause)) or family(label.text) in map(family, _CAPITALISED.findall(clause))
