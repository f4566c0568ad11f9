"""Plain text and Markdown as blocks. The text keeps its line breaks, and all its marks but those of headings."""

import re
from collections.abc import Iterator

from citeloom_common.errors import BadInput
from citeloom_common.parsed import Block, BlockKind, ParsedDocument
from citeloom_parser.characters import normalise
from citeloom_parser.text.encodings import decode

_FRONT_MATTER = re.compile(r"---\n(\w+:.*?)\n(?:---|\.\.\.)(?:\n|$)", re.DOTALL)
_HASH_HEADING = re.compile(r" {0,3}#{1,6}\s+(\S.*)")
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_FENCE = re.compile(r" {0,3}(`{3,}|~{3,})")
_YEAR_FIELD = re.compile(r"^(?:date|year):\W*((?:19|20)\d\d)", re.MULTILINE | re.IGNORECASE)
_TITLE_FIELD = re.compile(r"^title:(.+)", re.MULTILINE | re.IGNORECASE)
_MAX_TITLE_CHARS = 150

Piece = tuple[BlockKind, str]


def read_text(data: bytes, *, markdown: bool) -> ParsedDocument:
    source = normalise("\n".join(line.rstrip() for line in decode(data).splitlines())).strip()
    if not source:
        raise BadInput("The file is empty: it holds no text.", code="empty_file")
    matter = _FRONT_MATTER.match(source) if markdown else None
    fields = matter[1] if matter else ""
    pieces = list(_pieces(source[matter.end() if matter else 0 :].split("\n"), markdown))
    title = named[1].strip(" \"'") if (named := _TITLE_FIELD.search(fields)) else None
    if not title and _opens_with_title(pieces):
        title = pieces[0][1]
        pieces[0] = ("title", title)
    if fields:
        pieces.insert(0, ("front", fields))
    return ParsedDocument(
        reader="markdown" if markdown else "text",
        text="\n\n".join(text for _, text in pieces),
        title=title,
        year=int(dated[1]) if (dated := _YEAR_FIELD.search(fields)) else None,
        blocks=list(_blocks(pieces)),
    )


def _pieces(lines: list[str], markdown: bool) -> Iterator[Piece]:
    pending: list[str] = []
    fence = ""
    for line in lines:
        if fence:
            pending.append(line)
            fence = "" if line.lstrip().startswith(fence) else fence
        elif markdown and (heading := _HASH_HEADING.match(line)):
            yield from _paragraph(pending)
            yield "heading", heading[1].rstrip("#").rstrip() if heading[1].endswith(" #") else heading[1]
            pending = []
        elif len(pending) == 1 and _UNDERLINE.fullmatch(line):
            yield "heading", pending.pop().strip()
        elif line.strip():
            pending.append(line)
            fence = opening[1] if markdown and (opening := _FENCE.match(line)) else ""
        else:
            yield from _paragraph(pending)
            pending = []
    yield from _paragraph(pending)


def _paragraph(lines: list[str]) -> Iterator[Piece]:
    if lines:
        is_table = len(lines) > 1 and all(line.lstrip().startswith("|") for line in lines)
        yield "table" if is_table else "paragraph", "\n".join(lines).strip()


def _opens_with_title(pieces: list[Piece]) -> bool:
    if not pieces:
        return False
    kind, text = pieces[0]
    stands_alone = len(pieces) > 1 and "\n" not in text and text[-1] not in ".,:;。"
    return len(text) <= _MAX_TITLE_CHARS and (kind == "heading" or stands_alone)


def _blocks(pieces: list[Piece]) -> Iterator[Block]:
    start = 0
    for kind, text in pieces:
        yield Block(kind, start, start + len(text))
        start += len(text) + len("\n\n")
