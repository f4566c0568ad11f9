"""citeloom inspect, with no server."""

import json
import sys
from io import BytesIO, TextIOWrapper

import numpy as np
import pypdfium2
import pytest
from PIL import Image

from citeloom_cli.main import main
from tests.support.folders import ROOT
from tests.support.scans import scanned, slips

SAMPLE = ROOT / "examples/papers/quillnet.pdf"
TITLE_RED = (0xD0, 0, 0)
PAPER = """# Quillnet: Reading Marsh Notes

## Abstract

We propose Quillnet, a reader of field notes. It builds on Sedgenet [1].

## Experiments

### In winter

Table 1: Results on the FenBench test set.

| Model | EM | F1 |
|---|---|---|
| Sedgenet | | 68.9 |
| Quillnet | 61.2 | 70.4 |

## References

[1] Ada Marsh and Tom Reed. 2019. Counting herons by hand. In Proceedings of the Fen Workshop.

[2] Ivy Sedge. 2020. Tides of the lower fen. Journal of Wetlands.
"""


@pytest.fixture
def inspect(monkeypatch, capsys):
    def run(*arguments, status=0):
        monkeypatch.setattr(sys, "argv", ["citeloom", "inspect", *map(str, arguments)])
        with pytest.raises(SystemExit) as ending:
            main()
        printed = capsys.readouterr()
        assert ending.value.code == status, printed.err
        return printed.err if status else printed.out

    return run


@pytest.fixture
def paper(tmp_path):
    (tmp_path / "paper.md").write_text(PAPER)
    return tmp_path / "paper.md"


def test_it_shows_each_part_of_a_paper(inspect, paper):
    output = inspect(paper)

    lines = [" ".join(line.split()) for line in output.splitlines()]
    assert "Title Quillnet: Reading Marsh Notes" in lines
    assert "\n  Experiments  (p. 1)\n    In winter  (p. 1)\n" in output
    entry = next(number for number, line in enumerate(lines) if line.startswith("[1] Ada Marsh; Tom Reed | 2019"))
    assert lines[entry + 1] == "p. 1: It builds on Sedgenet [1]."
    assert "    Sedgenet |      | 68.9\n    Quillnet | 61.2 | 70.4\n" in output
    assert "Proposes Quillnet" in lines
    assert any(line.startswith("1 1 Quillnet FenBench, test F1 70.4") for line in lines)
    assert "Blocks" not in lines
    assert {"Blocks", "Chunks"} <= set(inspect(paper, "--blocks", "--chunks").splitlines())


def test_json_names_its_fields_and_keeps_to_the_chosen_pages(inspect, tmp_path, paper):
    (tmp_path / "a.pdf").write_bytes(slips("One heron.", "Two herons.", "Three herons."))

    chosen, whole = (
        json.loads(inspect(tmp_path / "a.pdf", "--json", "--pages", "2-")),
        json.loads(inspect(paper, "--json")),
    )

    assert [(line["page"], chosen["text"][line["start"] : line["end"]]) for line in chosen["lines"]] == [
        (2, "Two herons."),
        (3, "Three herons."),
    ]
    assert whole["tables"][0]["cells"][-1]["text"] == "70.4"
    assert sorted(result["value"] for result in whole["findings"]["results"]) == [61.2, 68.9, 70.4]


def test_it_draws_a_box_around_the_title(inspect, tmp_path):
    data = json.loads(inspect(SAMPLE, "--json", "--pages", "1", "--draw", tmp_path / "new"))

    (path,) = (tmp_path / "new").iterdir()
    image = Image.open(path)
    red_columns = np.flatnonzero((np.asarray(image) == TITLE_RED).all(axis=2).any(axis=0))
    title = next(block for block in data["blocks"] if block["kind"] == "title")
    left = min(line["box"][0] for line in data["lines"] if line["end"] <= title["end"])
    assert path.name == "quillnet-001.png"
    assert red_columns[0] * pypdfium2.PdfDocument(SAMPLE)[0].get_width() / image.width == pytest.approx(left, abs=3)


def test_a_scan_is_read_unless_ocr_is_off(inspect, tmp_path):
    (tmp_path / "a.pdf").write_bytes(scanned(slips("The heron waits by the sluice.")))

    assert "The heron waits by the sluice." in inspect(tmp_path / "a.pdf", "--blocks")
    assert "needs_ocr: No usable text on page 1" in inspect(tmp_path / "a.pdf", "--no-ocr")


@pytest.mark.parametrize(
    ("options", "status", "cause"),
    [
        (["--pages", "2"], 2, "There is no page 2"),
        (["--pages", "first"], 2, "not a page or a range"),
        (["--pages", "3-1"], 2, "runs backwards"),
        (["--draw", "images"], 1, "needs a PDF"),
    ],
)
def test_a_wrong_option_names_its_cause(inspect, paper, options, status, cause):
    assert cause in inspect(paper, *options, status=status)


def test_a_terminal_that_lacks_a_character_gets_its_escape(inspect, tmp_path, monkeypatch):
    (tmp_path / "a.txt").write_text("白鹭 wait.", encoding="utf-8")
    monkeypatch.setattr(sys, "stdout", terminal := TextIOWrapper(BytesIO(), "ascii", write_through=True))

    inspect(tmp_path / "a.txt", "--blocks")

    assert rb"\u767d\u9e6d wait." in terminal.buffer.getvalue()


def test_it_shows_claims_and_what_a_method_is_built_on(inspect):
    shown = inspect(SAMPLE.with_name("sedgenet.pdf"))
    assert "SedgeNet extends Quillnet" in shown
    assert "p. 1, efficiency: SedgeNet is eight times smaller than Quillnet" in shown
