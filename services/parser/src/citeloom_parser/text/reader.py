"""Plain text and Markdown as blocks. Prose keeps its line breaks and all its markup, except that of headings."""

import re
from collections.abc import Iterator

from citeloom_domain.errors import BadInput
from citeloom_domain.parsed import ParsedDocument
from citeloom_domain.text.encodings import decode
from citeloom_parser.characters import normalise
from citeloom_parser.text.assembly import DraftBlock, assemble, with_title
from citeloom_parser.text.html_tables import tables_in
from citeloom_parser.text.marks import without_marks
from citeloom_parser.text.pipe_tables import is_ruler, read_pipe_table

# Saved terminal output keeps its colours, which would join the words beside them.
_TERMINAL_CODE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_FRONT_MATTER = re.compile(r"---\n(\w+:.*?)\n(?:---|\.\.\.)(?:\n|$)", re.DOTALL)
_HASH_HEADING = re.compile(r" {0,3}(#{1,6})\s+(\S.*)")
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_FENCE = re.compile(r" {0,3}(`{3,}|~{3,})")
# HTML that runs to its closing tag, whatever blank lines or signs it holds.
_HTML_BLOCK = re.compile(r" {0,3}<(script\b|style\b|table\b|!--)", re.IGNORECASE)
_FOOTNOTE = re.compile(r"\[\^[^\]\s]+\]:")
_YEAR_FIELD = re.compile(r"^(?:date|year):\W*((?:19|20)\d\d)", re.MULTILINE | re.IGNORECASE)
_TITLE_FIELD = re.compile(r"^title:(.+)", re.MULTILINE | re.IGNORECASE)


def read_text(data: bytes, *, markdown: bool) -> ParsedDocument:
    decoded = _TERMINAL_CODE.sub("", without_marks(decode(data)))
    lines = (normalise(line).rstrip() for line in decoded.splitlines())
    source = "\n".join(lines).strip()
    if not source:
        raise BadInput("The file is empty: it holds no text.", code="empty_file")
    front_matter = _FRONT_MATTER.match(source) if markdown else None
    fields = front_matter[1] if front_matter else ""
    body = source[front_matter.end() if front_matter else 0 :].split("\n")
    drafts = list(_markdown(body) if markdown else _prose(body))
    title = named[1].strip(" \"'") if (named := _TITLE_FIELD.search(fields)) else None
    drafts = [DraftBlock("front", fields), *(drafts if title else with_title(drafts))]
    document = assemble("markdown" if markdown else "text", drafts, title=title)
    document.year = int(dated[1]) if (dated := _YEAR_FIELD.search(fields)) else None
    return document


def _markdown(lines: list[str]) -> Iterator[DraftBlock]:
    start = index = 0
    unclosed: set[str] = set()
    while index < len(lines):
        end, drafts = _markdown_block(lines, index, unclosed)
        if end > index:
            yield from _prose(lines[start:index])
            yield from drafts
            start = end
        index = max(end, index + 1)
    yield from _prose(lines[start:])


def _markdown_block(lines: list[str], index: int, unclosed: set[str]) -> tuple[int, list[DraftBlock]]:
    """The end and content of a heading, fenced code or HTML that starts at this line. It ends there if none does."""
    line = lines[index]
    if heading := _HASH_HEADING.match(line):
        return index + 1, [DraftBlock("heading", re.sub(r" #+$", "", heading[2]), level=len(heading[1]))]
    if fence := _FENCE.match(line):
        closings = (at + 1 for at in range(index + 1, len(lines)) if lines[at].lstrip().startswith(fence[1]))
        end = index + 1 if fence[1] in line[fence.end() :] else next(closings, len(lines))
        return end, [DraftBlock("paragraph", "\n".join(lines[index:end]))]
    if (opening := _HTML_BLOCK.match(line)) and (tag := opening[1].lower()) not in unclosed:
        closing = "-->" if tag == "!--" else f"</{tag}>"
        for last in range(index, len(lines)):
            if closed := re.search(closing, lines[last], re.IGNORECASE):
                tables = tables_in("\n".join(lines[index : last + 1])) if tag == "table" else []
                return last + 1, [*tables, DraftBlock("paragraph", lines[last][closed.end() :])]
        unclosed.add(tag)
    return index, []


def _prose(lines: list[str]) -> Iterator[DraftBlock]:
    pending: list[str] = []
    for line in [*lines, ""]:
        if len(pending) == 1 and _UNDERLINE.fullmatch(line):
            yield DraftBlock("heading", pending.pop(), level=1 if line[0] == "=" else 2)
        elif line and not _FOOTNOTE.match(line):
            pending.append(line)
        else:
            yield from _paragraph(pending)
            pending = [line] if line else []


def _paragraph(lines: list[str]) -> Iterator[DraftBlock]:
    """Lines with no blank one among them, which may hold a table and its caption."""
    while ruler := next((at for at in range(1, len(lines)) if "|" in lines[at - 1] and is_ruler(lines[at])), 0):
        end = next((at for at in range(ruler, len(lines)) if "|" not in lines[at]), len(lines))
        yield from _paragraph(lines[: ruler - 1])
        yield DraftBlock("table", "", grid=read_pipe_table(lines[ruler - 1 : end]))
        lines = lines[end:]
    if len(lines) > 1 and all(line.lstrip().startswith("|") for line in lines):
        yield DraftBlock("table", "\n".join(lines))
    elif lines:
        yield DraftBlock("footnote" if _FOOTNOTE.match(lines[0]) else "paragraph", "\n".join(lines))
