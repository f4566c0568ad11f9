from io import BytesIO

import pypdfium2
import pytest

from citeloom_parser.pdf.pages import load_page
from tests.support.pdfs import HEIGHT, LEADING, WIDTH, Sheet, simple_pdf
from tests.unit.parser.documents import place_of, prose, texts

LEFT, RIGHT, COLUMN, FULL = 72, 316, 224, 468
TABLE = [["Method", "EM", "F1"], ["ReedRank", "53.8", "64.1"], ["Quillnet", "61.2", "71.5"]]
TABLE_TEXT = "\n".join(" ".join(row) for row in TABLE)


def joined(*paragraphs):
    return [" ".join(lines) for lines in paragraphs]


def draw_table(sheet, y, xs=(LEFT, 170, 240)):
    for x, cells in zip(xs, zip(*TABLE, strict=True), strict=True):
        sheet.lines(x, y, cells)
    return sheet


def test_columns_are_read_in_order_around_a_full_width_part(read):
    a, b, wide, c, d = prose("alpha", 6), prose("beta", 6), prose("wide", 3, 14), prose("gamma", 6), prose("delta", 6)
    sheet = Sheet().lines(RIGHT, 400, d, COLUMN).lines(LEFT, 330, wide, FULL).lines(LEFT, 400, c, COLUMN)
    for row, (left, right) in enumerate(zip(a, b, strict=True)):
        sheet.lines(LEFT, 200 + row * LEADING, [left], COLUMN).lines(RIGHT, 200 + row * LEADING, [right], COLUMN)
    assert texts(read(sheet.pdf())) == joined(a, b, wide, c, d)


def test_three_columns_are_read_in_order(read):
    paragraphs = [prose(tag, 8, 5) for tag in ("alpha", "beta", "gamma")]
    sheet = Sheet()
    for x, lines in zip((50, 225, 400), paragraphs, strict=True):
        sheet.lines(x, 200, lines, 160)
    assert texts(read(sheet.pdf())) == joined(*paragraphs)


def test_a_full_width_table_is_not_cut_at_the_gutter(read):
    sheet = Sheet().lines(150, 150, ["Table 1: Results of both methods on all the questions of the test set."])
    draw_table(sheet, 175, (150, 350, 450))
    sheet.lines(LEFT, 260, prose("alpha", 8), COLUMN).lines(RIGHT, 260, prose("beta", 8), COLUMN)
    document = read(sheet.pdf())
    assert [block.kind for block in document.blocks] == ["caption", "table", "paragraph", "paragraph"]
    assert texts(document, "table") == [TABLE_TEXT]


def test_a_paragraph_is_whole_across_a_footnote_a_page_break_and_a_table(read):
    lines = prose("alpha", 16)
    sheet = Sheet().lines(LEFT, 560, lines[:10], COLUMN)
    sheet.text(sheet.text(LEFT, 697, "1", size=6), 700, "Counted at dawn.", size=8)
    draw_table(sheet.next_page(), 150).lines(LEFT, 200, ["Table 1: Results."]).lines(LEFT, 240, lines[10:], COLUMN)
    document = read(sheet.pdf())
    assert [block.kind for block in document.blocks] == ["paragraph", "footnote", "table", "caption"]
    assert texts(document) == [" ".join(lines), "1Counted at dawn.", TABLE_TEXT, "Table 1: Results."]
    assert place_of(document, lines[12]).page == 2


def test_text_in_a_drawing_is_a_figure(read):
    sheet = Sheet().lines(LEFT, 150, prose("alpha", 5), COLUMN).lines(120, 280, ["Encoder"], font="Helvetica-Bold")
    sheet.canvas.rect(100, HEIGHT - 320, 150, 80)
    document = read(sheet.lines(LEFT, 345, ["Figure 1: The model."]).pdf())
    assert [block.kind for block in document.blocks] == ["paragraph", "figure", "caption"]


def test_an_indent_starts_a_paragraph(read):
    first, second = prose("alpha", 4), prose("beta", 4)
    sheet = Sheet().lines(LEFT, 200, first, COLUMN).lines(LEFT + 12, 248, second[:1], COLUMN - 12)
    assert texts(read(sheet.lines(LEFT, 260, second[1:], COLUMN).pdf())) == joined(first, second)


@pytest.mark.parametrize("page_count", [2, 33])
def test_running_heads_page_numbers_and_stamps_are_dropped(read, page_count):
    sheet = Sheet()
    sheet.canvas.saveState()
    sheet.canvas.rotate(90)
    sheet.text(250, HEIGHT + 35, "arXiv:2101.00001v2  [cs.CL]  4 Mar 2021", size=20)
    sheet.canvas.restoreState()
    for page in range(page_count):
        sheet.lines(LEFT, 40, [f"Fenland Letters 12, page {page + 101}"], size=8).lines(300, 750, [str(page + 1)])
        sheet.lines(LEFT, 90, prose("alpha", 12), COLUMN).next_page()
    document = read(sheet.pdf())
    assert texts(document) == joined(prose("alpha", 12)) * page_count
    assert document.year == 2021


def test_margin_line_numbers_stay_out_of_a_review_manuscript(read):
    left, right = prose("alpha", 20), prose("beta", 14)
    left[14] = "as the warden noted in [2] we reach 61.2"
    references = ["[1] M. Oskeby. 2019. Herons of the fen.", "[2] D. Quennell. 2020. Reeds and sluices."]
    sheet = Sheet().lines(190, 152, ["Counting Herons in Winter"], font="Times-Bold", size=16)
    sheet.lines(LEFT, 200, left, COLUMN).lines(RIGHT, 200, right, COLUMN)
    sheet.lines(RIGHT, 392, ["References"], font="Times-Bold", size=12).lines(RIGHT, 416, references)
    sheet.lines(53, 152, [str(number) for number in range(196, 220)], size=8)
    sheet.lines(547, 152, [str(number) for number in range(246, 270)], size=8)
    document = read(sheet.pdf())
    assert texts(document) == ["Counting Herons in Winter", *joined(left, right), "References", *references]
    assert texts(document, "reference") == references


def test_the_bare_numbers_of_a_list_are_kept(read):
    sheet = Sheet()
    for number in range(1, 9):
        sheet.lines(LEFT, 150 + 30 * number, [str(number)]).lines(LEFT + 14, 150 + 30 * number, prose("entry", 2))
    assert [word for word in read(sheet.pdf()).text.split() if word.isdigit()] == list("12345678")


@pytest.mark.parametrize("drawn", [0, 90, 180, 270])
@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_turned_table_keeps_its_rows_and_its_box_covers_its_ink(read, drawn, rotation):
    sheet = Sheet()
    sheet.canvas.translate(WIDTH / 2, HEIGHT / 2)
    sheet.canvas.rotate(drawn)
    sheet.canvas.translate(-WIDTH / 2, -HEIGHT / 2)
    pdf, output = pypdfium2.PdfDocument(draw_table(sheet, 300).pdf()), BytesIO()
    pdf[0].set_rotation(rotation)
    pdf.save(output)
    document = read(output.getvalue())
    assert texts(document, "table") == [TABLE_TEXT]
    ink = pdf[0].render().to_pil().convert("L").point(lambda shade: shade < 200).getbbox()
    assert place_of(document, TABLE_TEXT).box == pytest.approx(ink, abs=4)


def test_the_page_model_keeps_styles_rules_and_graphics():
    sheet = Sheet().lines(100, 100, ["Method"], font="Times-BoldItalic", size=9)
    sheet.canvas.line(100, HEIGHT - 110, 300, HEIGHT - 110)
    sheet.canvas.rect(100, HEIGHT - 300, 50, 60, stroke=0, fill=1)
    [frame] = load_page(pypdfium2.PdfDocument(sheet.pdf()), 1).frames
    assert frame.words[0].style == ("Times-BoldItalic", 9, True, True)
    assert frame.rules == [pytest.approx((100, 110, 300, 110), abs=1.5)]
    assert frame.graphics == [pytest.approx((100, 240, 150, 300))]


@pytest.mark.parametrize(
    "title", ["Fen", "A Title So Long That It Has to Be Set on Two Lines of the First Page of the Paper"]
)
def test_title_and_year_come_from_the_first_page(read, title):
    document = read(simple_pdf(title, ["Oskeby (2011) counted herons in 1987."], 2019))
    assert (document.title, document.year) == (title, 2019)


def test_the_year_falls_back_on_the_date_of_the_file(read):
    sheet = Sheet().lines(LEFT, 200, ["Oskeby (2011) counted herons."])
    sheet.canvas.setDateFormatter(lambda *_: "D:20170304")
    assert read(sheet.pdf()).year == 2017


def test_lines_that_differ_only_in_their_numbers_are_not_running_heads(read):
    entries = [f"On day {day} the water stood at the second mark." for day in range(120)]
    assert " ".join(texts(read(simple_pdf("Water Levels", entries)))[1:]) == " ".join(entries)
