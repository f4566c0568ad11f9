"""Tables drawn on test pages, and papers made of a table and a few sentences."""

from reportlab.pdfbase.pdfmetrics import stringWidth

from citeloom_domain.parsed import Block, Cell, ParsedDocument, Table
from tests.support.pdfs import HEIGHT

FONT, SIZE, PITCH = "Times-Roman", 9, 14


def draw_table(sheet, left, top, widths, rows, rules="booktabs", header_rows=1):
    """A cell is its text, or (text, columns spanned). After a ^ comes a raised mark. Returns the bottom edge."""
    edges = [left + sum(widths[:index]) for index in range(len(widths) + 1)]
    bottom = top + PITCH * len(rows)
    for number, row in enumerate(rows):
        column = 0
        for cell in row:
            text, span = cell if isinstance(cell, tuple) else (cell, 1)
            _draw_cell(sheet, text, edges[column], edges[column + span], top + PITCH * number + 10, column == 0)
            if rules == "grid":
                _line(sheet, edges[column], top + PITCH * number, edges[column], top + PITCH * (number + 1))
            column += span
    levels = {"booktabs": [0, header_rows, len(rows)], "grid": range(len(rows) + 1), "none": []}[rules]
    for level in levels:
        _line(sheet, left, top + PITCH * level, edges[-1], top + PITCH * level)
    return bottom


def _draw_cell(sheet, cell, left, right, y, is_label):
    text, _, mark = cell.partition("^")
    x = left + 3 if is_label else (left + right - stringWidth(text, FONT, SIZE)) / 2
    end = sheet.text(x, y, text, FONT, SIZE)
    if mark:
        sheet.text(end, y - 3.5, mark, FONT, 6)


def _line(sheet, x1, y1, x2, y2):
    sheet.canvas.setLineWidth(0.4)
    sheet.canvas.line(x1, HEIGHT - y1, x2, HEIGHT - y2)


def grid_of(table):
    """Each row's cells as text, with `>n` for columns spanned and `vn` for rows."""
    rows = [[] for _ in range(max(cell.row for cell in table.cells) + 1)]
    for cell in table.cells:
        spans = f">{cell.columns}" * (cell.columns > 1) + f"v{cell.rows}" * (cell.rows > 1)
        rows[cell.row].append((cell.column, cell.text + spans))
    return [dict(row) for row in rows]


def paper_with(rows, caption, prose="", header_rows=1, title="A Study of Notebooks"):
    """A parsed paper. Rows are strings with cells parted by |, where an empty cell is blank and `>` spans on."""
    pieces = [("title", title), ("paragraph", prose or "Nothing more is said."), ("caption", caption)]
    pieces.append(("table", "\n".join(rows)))
    text, blocks = "", []
    for kind, piece in pieces:
        blocks.append(Block(kind, len(text), len(text) + len(piece)))
        text += piece + "\n\n"
    cells, offset = [], blocks[-1].start
    for number, row in enumerate(rows):
        for column, cell in enumerate(row.split("|")):
            if cell == ">":
                cells[-1] = cells[-1]._replace(columns=cells[-1].columns + 1)
            elif cell:
                cells.append(Cell(number, column, cell, offset, offset + len(cell)))
            offset += len(cell) + 1
    table = Table(number="1", caption=blocks[2][1:], header_rows=header_rows, cells=cells)
    return ParsedDocument(reader="test", text=text, title=title, blocks=blocks, tables=[table])
