"""From the printed page to results."""

import pytest

from citeloom_extractor.findings.extractor import read_findings
from citeloom_parser.readers import read_file
from tests.support.pdfs import HEIGHT, WIDTH, Sheet
from tests.support.tables import draw_table

ROWS = [
    ["Method", "EM", "F1"],
    ["ReedRank", "53.8", "63.0"],
    ["SedgeNet", "59.4", "70.2"],
    ["Quillnet", "61.2", "71.5"],
]


def results_of(sheet, tmp_path):
    (tmp_path / "paper.pdf").write_bytes(sheet.pdf())
    return read_findings(read_file(tmp_path / "paper.pdf", "paper.pdf", max_pages=5))[1].results


def opening():
    sheet = Sheet()
    sheet.text(72, 70, "Quillnet: Reading Field Notebooks", "Times-Bold", 16)
    lines = [
        "We propose Quillnet, which outperforms ReedRank. We evaluate it on the FenBench dataset",
        "and on the MarshQA dataset, and report how it does.",
    ]
    return sheet.lines(72, 110, lines).next_page()


@pytest.mark.parametrize("rules", ["booktabs", "none"])
@pytest.mark.parametrize("turned", ["upright", "page-rotated", "drawn-sideways"])
def test_a_turned_table_gives_the_same_six_results(tmp_path, turned, rules):
    sheet = opening()
    if turned == "page-rotated":
        sheet.canvas.setPageRotation(90)
    if turned == "drawn-sideways":
        sheet.lines(72, 72, ["The next table is too wide for the page, and so it has been turned on its side."] * 4)
    if turned != "upright":
        sheet.canvas.translate(WIDTH + 200, -50)
        sheet.canvas.rotate(90)
    sheet.text(150, HEIGHT - 560, "Table 1: Test results on FenBench.")
    draw_table(sheet, 150, HEIGHT - 550, [100, 50, 50], ROWS, rules)

    results = results_of(sheet, tmp_path)

    assert [(r.method.name, r.metric.name, r.value) for r in results] == [
        (row[0], metric, float(value))
        for row in ROWS[1:]
        for metric, value in zip(("exact match", "F1"), row[1:], strict=True)
    ]
    assert {(r.dataset.name, r.split, r.page, r.held) for r in results} == {("FenBench", "test", 2, False)}


def test_a_borderless_table_with_methods_in_columns_gives_each_number_to_its_own_method(tmp_path):
    rows = [
        ["", "", ("Baselines", 2), "Ours"],
        ["Dataset", "Metric", "ReedRank", "SedgeNet", "Quillnet"],
        ["FenBench", "EM", "53.8", "", "61.2 ± 0.4"],
        ["FenBench", "Error rate", "12.5", "9.1^2", "7.4"],
        ["MarshQA", "F1", "55.1", "58.8", "59.0/57.2"],
    ]
    sheet = opening()
    sheet.text(100, 100, "Table 2: Comparison with earlier systems.")
    draw_table(sheet, 100, 110, [70, 70, 70, 70, 70], rows, "none")

    results = results_of(sheet, tmp_path)

    assert {(r.method.name, r.dataset.name, r.metric.name, r.value, r.spread) for r in results if not r.held} == {
        ("ReedRank", "FenBench", "exact match", 53.8, None),
        ("Quillnet", "FenBench", "exact match", 61.2, 0.4),
        ("ReedRank", "FenBench", "error rate", 12.5, None),
        ("SedgeNet", "FenBench", "error rate", 9.1, None),
        ("Quillnet", "FenBench", "error rate", 7.4, None),
        ("ReedRank", "MarshQA", "F1", 55.1, None),
        ("SedgeNet", "MarshQA", "F1", 58.8, None),
    }
    assert [(r.value, r.doubts) for r in results if r.held] == [
        (59.0, ["parts_unexplained"]),
        (57.2, ["parts_unexplained"]),
    ]
    assert {r.metric.name for r in results if not r.higher_is_better} == {"error rate"}
    left, top, right, bottom = next(r.box for r in results if r.value == 53.8)
    assert (240 < left < right < 310, 138 < top < bottom < 152) == (True, True)
