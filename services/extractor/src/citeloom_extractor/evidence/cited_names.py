"""Which reference a paper cites beside each name, and beside each row of results."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator

import regex

from citeloom_domain.parsed import ParsedDocument

# What may stand between a name and its citation: "the Quillnet model [3]", "(QN; Oskeby, 2019)".
_GAP = regex.compile(r"(?r)\)?[;,]? ?[(\[]?$")
_NOUN = regex.compile(r"(?r)(?i) (?:models?|methods?|data ?sets?|benchmark|corpus|task|architecture|retriever|system)$")
_TITLE_NAME = regex.compile(r"(?P<name>[^:]{2,30}): ")
_LONGEST_NAME_WORDS = 6
_CONTEXT = 100
# A title that opens with the name counts as this many citations beside it.
_TITLE_WEIGHT = 2


def references_by_name(parsed: ParsedDocument, key_of: Callable[[str], str | None]) -> dict[str, int]:
    """For each name's key, an index into the references. `key_of` knows the source's names."""
    votes: dict[str, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    group_sizes = Counter(citation.start for citation in parsed.citations)
    for citation in parsed.citations:
        before = parsed.text[max(citation.sentence[0], citation.start - _CONTEXT) : citation.start]
        marker = parsed.text[citation.start : citation.end]
        if key := next(filter(None, map(key_of, [marker, *_endings(before)])), None):
            votes[key][citation.reference] += 1 / group_sizes[citation.start]
    for index, reference in enumerate(parsed.references):
        if (match := _TITLE_NAME.match(reference.title or "")) and (key := key_of(match["name"])):
            votes[key][index] += _TITLE_WEIGHT
    return {key: max(counts, key=counts.__getitem__) for key, counts in votes.items()}


def _endings(before: str) -> Iterator[str]:
    """The names that the text may end in, longest first. A citation in another cell of a table is beside none."""
    text = _GAP.sub("", before, count=1)
    for ending in dict.fromkeys((text, _NOUN.sub("", text))):
        words = regex.split(r"[|\t\n(,;]", ending)[-1].split(" ")[-_LONGEST_NAME_WORDS:]
        yield from filter(None, (" ".join(words[start:]) for start in range(len(words))))


class RowCitations:
    """The one reference that a table's row cites, which is where its numbers are from."""

    def __init__(self, parsed: ParsedDocument) -> None:
        cited = defaultdict(set)
        for citation in parsed.citations:
            cited[citation.sentence].add(citation.reference)
        self._rows = sorted((*extent, min(found)) for extent, found in cited.items() if len(found) == 1)

    def at(self, offset: int) -> int | None:
        index = bisect_right(self._rows, offset, key=lambda row: row[0]) - 1
        return self._rows[index][2] if index >= 0 and offset < self._rows[index][1] else None
