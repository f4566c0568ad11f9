"""Reading a PDF from end to end."""

from contextlib import closing
from pathlib import Path

from citeloom_common.parsed import Block, Line, ParsedDocument
from citeloom_parser.pdf.model import Row
from citeloom_parser.pdf.opening import open_pdf
from citeloom_parser.pdf.pages import load_page


def read_pdf(path: Path, *, max_pages: int) -> ParsedDocument:
    text, lines, blocks = "", [], []
    with closing(open_pdf(path, max_pages=max_pages)) as pdf:
        count = len(pdf)
        for number in range(1, count + 1):
            for frame in load_page(pdf, number).frames:
                row = Row(frame.words)
                lines.append(Line(len(text), len(text) + len(row.text), number, frame.displayed(row)))
                blocks.append(Block("paragraph", len(text), len(text) + len(row.text)))
                text += row.text + "\n\n"
    return ParsedDocument(reader="pdf", text=text, page_count=count, lines=lines, blocks=blocks)
