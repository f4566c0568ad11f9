"""Finding a document's citations in the style that it uses, each with its sentence."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import groupby

from citeloom_domain.parsed import Block, Citation, Extent, ParsedDocument
from citeloom_domain.text.sentences import split_sentences, trim
from citeloom_parser.paper.citations import labelled
from citeloom_parser.paper.citations.author_year import AuthorYearIndex
from citeloom_parser.paper.citations.markers import Labels, Marker

_NEVER_CITING = ("title", "front", "reference")
# Raised and parenthesised numbers have many other uses, so they must reach more entries than a plainer style does.
_AMBIGUOUS_STYLE_WEIGHT = 0.5
# Text with no full stops would otherwise be one sentence.
_MAX_CONTEXT_CHARS = 600


def find_citations(document: ParsedDocument) -> list[Citation]:
    if not document.references:
        return []
    markers = sorted(_markers(document))
    citations = []
    for index, group in groupby(markers, key=lambda marker: document.block_at(marker.start)):
        in_block = list(group)
        sentences = _sentences(document.text, document.blocks[index], in_block)
        for marker in in_block:
            sentence = _sentence_around(document.text, marker, sentences)
            citations += [
                Citation(reference=entry, start=marker.start, end=marker.end, sentence=sentence)
                for entry in dict.fromkeys(marker.references)
            ]
    return citations


def _markers(document: ParsedDocument) -> list[Marker]:
    """A paper keeps to one style: the one that reaches the most entries."""
    text, labels = document.text, Labels(document.references)
    extents = [(block.start, block.end) for block in document.blocks if block.kind not in _NEVER_CITING]

    def everywhere(finder: Callable[[str, Extent, Labels], Iterator[Marker]]) -> list[Marker]:
        return [marker for extent in extents for marker in finder(text, extent, labels)]

    index = AuthorYearIndex(document.references)
    by_name = [marker for extent in extents for marker in index.find(text, extent)]
    if not labels:
        return by_name
    raised = [
        marker
        for marker in labelled.raised(document, labels)
        if document.blocks[document.block_at(marker.start)].kind not in _NEVER_CITING
    ]
    styles = [
        (everywhere(labelled.in_brackets) + everywhere(labelled.by_tag), 1.0),
        (by_name, 1.0),
        (raised, _AMBIGUOUS_STYLE_WEIGHT),
        (everywhere(labelled.in_parentheses), _AMBIGUOUS_STYLE_WEIGHT),
    ]
    best, _ = max(styles, key=lambda style: style[1] * len({e for marker in style[0] for e in marker.references}))
    return best + everywhere(labelled.after_ref)


def _sentences(text: str, block: Block, markers: list[Marker]) -> list[Extent]:
    """A table's rows stand for its sentences."""
    letters = list(text[block.start : block.end])
    if block.kind in ("table", "figure"):
        ends = [block.start + at for at, letter in enumerate(letters) if letter == "\n"]
        return list(zip([block.start, *(end + 1 for end in ends)], [*ends, block.end], strict=True))
    for start, end, _ in markers:
        # A marker that follows the full stop belongs to the sentence before it, as a closing bracket would.
        if text[start - 1 : start] in (".", "”", "?") and start > block.start and end <= block.end:
            letters[start - block.start : end - block.start] = ")" * (end - start)
    return [(block.start + start, block.start + end) for start, end in split_sentences("".join(letters))]


def _sentence_around(text: str, marker: Marker, sentences: list[Extent]) -> Extent:
    first, last = (
        sentences[max(0, bisect_right(sentences, position, key=lambda sentence: sentence[0]) - 1)]
        for position in (marker.start, marker.end - 1)
    )
    start = max(first[0], marker.start - _MAX_CONTEXT_CHARS)
    end = min(max(last[1], marker.end), marker.end + _MAX_CONTEXT_CHARS)
    return trim(text, start, end)
