from citeloom_domain import limits
from tests.support.pdfs import HEIGHT, Sheet
from tests.support.tables import draw_table, grid_of
from tests.unit.parser.test_pdf_tables import ROWS, WIDTHS, page


def test_a_page_of_small_print_with_a_border_round_each_cell_is_read_whole(read):
    sheet = Sheet()
    sheet.text(30, 52, "Table 1: Results.", size=5)
    for row in range(110):
        for column in range(30):
            x, y = 30 + 18 * column, 60 + 6 * row
            sheet.text(x + 3, y + 4.5, f"{row + column}.5" if row and column else f"N{row + column}", size=4)
            sheet.canvas.line(x, HEIGHT - y, x + 18, HEIGHT - y)
            sheet.canvas.line(x, HEIGHT - y - 6, x + 18, HEIGHT - y - 6)
    document = read(sheet.pdf())
    assert ([len(table.cells) for table in document.tables], document.warnings) == ([3300], [])


def test_a_table_past_a_pages_limits_is_reported_and_keeps_its_words(read, monkeypatch):
    sheet = page()
    draw_table(sheet, 130, 230, WIDTHS, ROWS, header_rows=2)
    sheet.text(130, 222, "Table 3: Results on two data sets.")
    pdf = sheet.pdf()
    for limit, most in ((limits.PAGE_CELLS, 10), (limits.PAGE_SHAPES, 2)):
        with monkeypatch.context() as patched:
            patched.setattr(limit, "most", most)
            document = read(pdf)
        assert [(each.code, each.pages, each.partial) for each in document.warnings] == [(limit.code, [1], True)]
        assert "53.8" in document.text


def test_a_header_may_span_over_a_hundred_columns(read):
    rows = f"<tr><th colspan=150>Dev<th>Test<tr>{'<td>1.5' * 151}"
    (table,) = read(f"<!doctype html><html><body><table>{rows}</table>".encode(), "wide.html").tables
    assert grid_of(table)[0] == {0: "Dev>150", 150: "Test"}
