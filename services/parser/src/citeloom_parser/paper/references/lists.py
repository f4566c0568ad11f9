"""Finding a document's reference lists, under a heading or without one, and reading their entries."""

import re
from collections.abc import Iterator

from citeloom_domain.parsed import REFERENCES_HEADING, ParsedDocument, Reference
from citeloom_parser.paper.references.authors import read_people, usual_order
from citeloom_parser.paper.references.fields import YEAR, read_reference
from citeloom_parser.paper.references.lines import TextLine, extent_of, in_page_order, join_lines, lines_of_block
from citeloom_parser.paper.references.segmenter import NUMBER_LABEL, RawReference, segment_references

_APPENDIX = re.compile(r"(?:[A-Z]\.? )?(?:Appendi(?:x|ces)|APPENDI(?:X|CES)|Supplementa\w+ [MI])\b")
_SOURCE_SIGN = re.compile(r"https?:|www\.|doi|arXiv|\bin press\b|\bn\.d\.|\bforthcoming\b", re.IGNORECASE)
_PROSE_SIGN = re.compile(r"(?:^|\. )We |\bet al\.,? \(?\d{4}\)[ ,][a-z]|\w et al\., \d{4}[a-z]?[);]")
_OPENING = re.compile(r"(?!(?:Manuscript r|R)eceived\b)[^\W\d_]|[\d“\"‘*_—–-]")
_TEXT = ("paragraph", "reference")
# How much of a block is read to tell whether it starts an entry.
_GLANCE_CHARS = 600
_MAX_DOUBTFUL_RUN = 3
_MIN_UNHEADED_ENTRIES = 3
_MIN_UNHEADED_SHARE = 0.7
# A list at the foot of a page goes on in the next column, below the end of the body.
_BLOCKS_BEFORE_RESUMING = 8


class ListFinder:
    def __init__(self, document: ParsedDocument) -> None:
        self._document = document
        captioned = (table.cells[0].start for table in document.tables if table.caption and table.cells)
        self._true_tables = set(map(document.block_at, captioned))

    def find(self) -> list[list[RawReference]]:
        return list(self._headed()) or list(self._unheaded())

    def _headed(self) -> Iterator[list[RawReference]]:
        for index in range(len(self._document.blocks)):
            if self._opens_with_heading(index) and (entries := self._entries(self._lines_from(index)[1:])):
                yield entries

    def _unheaded(self) -> Iterator[list[RawReference]]:
        """Physics journals, among others, print a rule in place of the heading."""
        index = 0
        while index < len(self._document.blocks):
            lines = self._lines_from(index) if self._could_open_list(index) else []
            entries = self._entries(lines)
            sure = sum(_is_surely_entry(self.text_of(entry)) for entry in entries)
            if sure >= max(_MIN_UNHEADED_ENTRIES, _MIN_UNHEADED_SHARE * len(entries)):
                yield entries
            index = max([index, *(line.block for line in lines)]) + 1

    def text_of(self, entry: RawReference) -> str:
        return join_lines(self._document.text, entry.lines)[entry.label_length :].strip()

    def _glance(self, index: int) -> str:
        _, start, end = self._document.blocks[index]
        return self._document.text[start : min(end, start + _GLANCE_CHARS)]

    def _opens_with_heading(self, index: int) -> bool:
        kind, start, end = self._document.blocks[index]
        if kind in ("caption", "figure") or index in self._true_tables:
            return False
        printed = self._document.lines_of(start, start + 1)
        first = self._document.text[start : printed[0].end] if printed else self._glance(index).partition("\n")[0]
        return start < end and REFERENCES_HEADING.fullmatch(first) is not None and not first.islower()

    def _could_open_list(self, index: int) -> bool:
        if self._document.blocks[index].kind not in _TEXT:
            return False
        text = self._glance(index)
        label = NUMBER_LABEL.match(text)
        if label:
            return label[label.lastgroup or 0] == "1" and _is_surely_entry(text[label.end() :])
        following = range(index, min(index + _MIN_UNHEADED_ENTRIES, len(self._document.blocks)))
        return all(_is_surely_entry(self._glance(at)) for at in following)

    def _lines_from(self, first: int) -> list[TextLine]:
        lines = lines_of_block(self._document, first)
        for index in range(first + 1, len(self._document.blocks)):
            if self._ends_list(index):
                break
            if self._document.blocks[index].kind != "caption" and index not in self._true_tables:
                lines += lines_of_block(self._document, index)
        return lines

    def _ends_list(self, index: int) -> bool:
        """A heading ends the list, unless it is only a bold line or a running head with more entries after it."""
        blocks = self._document.blocks
        if self._opens_with_heading(index) or (
            blocks[index].kind != "caption" and _APPENDIX.match(self._glance(index))
        ):
            return True
        if blocks[index].kind not in ("heading", "title"):
            return False
        following = [self._glance(at) for at in range(index + 1, min(index + _BLOCKS_BEFORE_RESUMING, len(blocks)))]
        if any(map(REFERENCES_HEADING.match, following[:2])):
            return True
        resuming = [text for text in following if text.startswith("[") and not text.startswith("[1]")]
        return not any(_is_surely_entry(_without_label(text)) for text in following[:2] + resuming)

    def _entries(self, lines: list[TextLine]) -> list[RawReference]:
        blocks = self._document.blocks
        floats = {line.block for line in lines if blocks[line.block].kind not in _TEXT}
        entries = segment_references(in_page_order(lines, floats), floats)
        plausible = [_could_be_entry(self.text_of(entry)) for entry in entries]
        if any(entry.label for entry in entries):
            return entries if any(plausible) else []
        return _while_plausible(entries, plausible)


def _without_label(text: str) -> str:
    return text[label.end() :] if (label := NUMBER_LABEL.match(text)) else text


def _could_be_entry(text: str) -> bool:
    if not _OPENING.match(text) or _PROSE_SIGN.search(text, len(text) // 4):
        return False
    return bool(YEAR.search(text) or _SOURCE_SIGN.search(text) or read_people(text).names)


def _is_surely_entry(text: str) -> bool:
    if not (YEAR.search(text) or _SOURCE_SIGN.search(text)) or _PROSE_SIGN.search(text, len(text) // 4):
        return False
    names = read_people(text, "family first").names
    return len(names) > 1 or (bool(names) and ("." in names[0] or not names[0].isascii() or ". " in text[:40]))


def _while_plausible(entries: list[RawReference], plausible: list[bool]) -> list[RawReference]:
    """An appendix may follow with no heading that the layout knew."""
    kept, doubtful = [], 0
    for entry, is_plausible in zip(entries, plausible, strict=True):
        doubtful = 0 if is_plausible else doubtful + 1
        if doubtful > _MAX_DOUBTFUL_RUN:
            break
        if is_plausible:
            kept.append(entry)
    return kept


def read_references(document: ParsedDocument) -> None:
    finder = ListFinder(document)
    references: list[Reference] = []
    listed: set[int] = set()
    for entries in finder.find():
        texts = [finder.text_of(entry) for entry in entries]
        order = usual_order(texts)
        for entry, text in zip(entries, texts, strict=True):
            previous = references[-1].authors if references else []
            references.append(read_reference(text, extent_of(document.text, entry.lines), entry.label, order, previous))
            listed.update(line.block for line in entry.lines)
    document.references = references
    if references:
        _mark_blocks(document, listed)


def _mark_blocks(document: ParsedDocument, listed: set[int]) -> None:
    """The layout knows a list only by its heading, and may have taken some of its lines for a table."""
    for index, block in enumerate(document.blocks):
        if index in listed:
            document.blocks[index] = block._replace(kind="reference")
        elif block.kind == "reference":
            document.blocks[index] = block._replace(kind="paragraph")
    document.tables = [
        table for table in document.tables if not (table.cells and document.block_at(table.cells[0].start) in listed)
    ]
