import pytest

from tests.support.pdfs import HEIGHT, Sheet
from tests.support.tables import draw_table, grid_of
from tests.unit.parser.documents import prose, texts

WIDTHS = [110, 50, 50, 50, 50]
ROWS = [
    ["", ("FenBench", 2), ("MarshQA", 2)],
    ["Method", "EM", "F1", "EM", "F1"],
    ["ReedRank [3]", "53.8", "63.0", "", "55.1"],
    ["Quillnet", "61.2 ± 0.4", "71.5", "48.3^2", "59.0"],
    ["SedgeNet", "59.4", "70.2", "47.6", "58.8"],
]
GRID = [
    {1: "FenBench>2", 3: "MarshQA>2"},
    {0: "Method", 1: "EM", 2: "F1", 3: "EM", 4: "F1"},
    {0: "ReedRank [3]", 1: "53.8", 2: "63.0", 4: "55.1"},
    {0: "Quillnet", 1: "61.2 ± 0.4", 2: "71.5", 3: "48.32", 4: "59.0"},
    {0: "SedgeNet", 1: "59.4", 2: "70.2", 3: "47.6", 4: "58.8"},
]
SMALL = [["Method", "F1"], ["ReedRank", "63.0"], ["Quillnet", "71.5"]]


def page():
    sheet = Sheet()
    sheet.text(72, 70, "Reading Field Notebooks", "Times-Bold", 16)
    return sheet.lines(72, 100, prose("first", 6, 14), width=460).lines(72, 560, prose("last", 6, 14), width=460)


def caption_of(document, table):
    return document.text[slice(*table.caption)]


@pytest.mark.parametrize("rules", ["booktabs", "grid", "none"])
@pytest.mark.parametrize("caption_y", [222, 318], ids=["caption-above", "caption-below"])
def test_a_table_reads_the_same_however_it_is_ruled_and_captioned(read, rules, caption_y):
    sheet = page()
    draw_table(sheet, 130, 230, WIDTHS, ROWS, rules, header_rows=2)
    sheet.text(130, caption_y, "Table 3: Results on two data sets.")

    document = read(sheet.pdf())

    (table,) = document.tables
    assert (grid_of(table), table.header_rows, table.number) == (GRID, 2, "3")
    assert caption_of(document, table) == "Table 3: Results on two data sets."
    assert all(document.text[cell.start : cell.end] == cell.text for cell in table.cells)
    assert [cell.raised for cell in table.cells if cell.raised] == [((4, 5),)]
    assert not any("53.8" in paragraph for paragraph in texts(document, "paragraph"))
    assert any("53.8" in document.text[passage.start : passage.end] for passage in document.passages)


def test_a_heading_close_to_a_table_is_not_one_of_its_rows(read):
    sheet = page()
    sheet.text(130, 222, "Table 1: Scores.")
    draw_table(sheet, 130, 230, [120, 80], SMALL)
    sheet.text(130, 290, "A", "Times-Bold", 13)
    sheet.text(156, 290, "Further Seasons", "Times-Bold", 13)

    (table,) = read(sheet.pdf()).tables

    assert grid_of(table) == [dict(enumerate(row)) for row in SMALL]


def test_tables_side_by_side_keep_their_own_captions(read):
    sheet = page()
    for left, number, value in ((72, 1, "71.5"), (300, 2, "40.1")):
        draw_table(sheet, left, 230, [120, 80], [*SMALL[:2], ["Quillnet", value]])
        sheet.text(left, 290, f"Table {number}: Scores in season {number}.")

    document = read(sheet.pdf())

    assert [(caption_of(document, table), grid_of(table)[2][1]) for table in document.tables] == [
        ("Table 1: Scores in season 1.", "71.5"),
        ("Table 2: Scores in season 2.", "40.1"),
    ]


def test_a_caption_between_two_tables_goes_to_the_side_that_the_page_keeps(read):
    sheet = page()
    for top, number in ((230, 1), (300, 2)):
        draw_table(sheet, 150, top, [120, 80], [*SMALL[:2], ["Quillnet", f"7{number}.5"]])
        sheet.text(150, top + 62, f"Table {number}: Scores in season {number}.")

    assert [(table.number, grid_of(table)[2][1]) for table in read(sheet.pdf()).tables] == [
        ("1", "71.5"),
        ("2", "72.5"),
    ]


def test_labels_that_span_rows_and_labels_of_groups(read):
    rows = [["Model", "Size", "F1"], ["Trained from scratch"], ["", "small", "60.1"], ["", "large", "63.0"]]
    rows += [["Quillnet", "small", "70.0"], ["", "large", "71.5"]]
    sheet = page()
    draw_table(sheet, 150, 230, [110, 60, 60], rows)
    sheet.text(153, 230 + 2.5 * 14 + 10, "ReedRank", size=9)
    sheet.text(150, 222, "Table 1: Sizes.")

    assert [row.get(0) for row in grid_of(read(sheet.pdf()).tables[0])] == [
        "Model",
        "Trained from scratch",
        "ReedRankv2",
        None,
        "Quillnetv2",
        None,
    ]


def test_a_label_that_wraps_stays_one_cell(read):
    sheet = page()
    draw_table(
        sheet, 150, 230, [110, 60], [*SMALL[:2], ["Quillnet with a", "71.5"], ["longer memory"], ["SedgeNet", "70.2"]]
    )
    sheet.text(150, 222, "Table 1: Scores.")

    assert grid_of(read(sheet.pdf()).tables[0])[2:] == [
        {0: "Quillnet with a longer memory", 1: "71.5"},
        {0: "SedgeNet", 1: "70.2"},
    ]


def test_the_frame_and_ticks_of_a_chart_are_no_table(read):
    sheet = page()
    draw_table(sheet, 150, 230, [60, 60, 60], [["0.9", "", "a"], ["0.8", "b", ""], ["0.7", "c", "d"]], "grid")
    sheet.text(150, 290, "Figure 1: Scores over time.")

    assert read(sheet.pdf()).tables == []


def test_a_table_ruled_with_dots_or_open_at_its_foot_is_whole(read):
    dotted, open_ended = page(), page()
    rows = [*SMALL, ["Results that were taken from a leaderboard"], ["SedgeNet", "70.2"]]
    for sheet in (dotted, open_ended):
        draw_table(sheet, 150, 230, [170, 60], rows, "none")
        sheet.text(150, 222, "Table 1: Scores.")
    for number in range(1, len(rows) + 1):
        dotted.text(150, 230 + 14 * number, "." * 153, size=6)
    open_ended.canvas.line(150, HEIGHT - 244, 380, HEIGHT - 244)

    for document in (read(dotted.pdf()), read(open_ended.pdf())):
        assert [list(row.values()) for row in grid_of(document.tables[0])] == rows
        assert "....." not in document.text
