import runpy
import tomllib

import pytest

from tests.support.folders import ROOT
from tests.unit.parser.documents import texts

EXAMPLES = ROOT / "examples"
SOURCES = sorted((EXAMPLES / "sources").glob("*.toml"))


@pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.stem)
def test_a_sample_reads_back_as_its_source(read, source):
    paper = tomllib.loads(source.read_text(encoding="utf-8"))
    document = read((EXAMPLES / "papers" / f"{source.stem}.pdf").read_bytes())
    sections = paper["sections"]
    prose = "\n\n".join([paper["abstract"], *(section["text"] for section in sections)])
    assert (document.title, document.year, document.warnings) == (paper["title"], paper["year"], [])
    assert "invented sample" in " ".join(texts(document, "front"))
    assert texts(document, "heading")[1:-1] == [f"{n} {section['heading']}" for n, section in enumerate(sections, 1)]
    assert texts(document, "paragraph") == [" ".join(paragraph.split()) for paragraph in prose.split("\n\n")]
    assert texts(document, "table") == ["\n".join(map(" ".join, s["table"])) for s in sections if "table" in s]
    assert texts(document, "reference") == [f"[{n}] {entry}" for n, entry in enumerate(paper["references"], 1)]


def test_typesetting_is_repeatable(tmp_path):
    typeset = runpy.run_path(str(EXAMPLES / "typeset.py"))["main"]
    typeset(tmp_path / "first")
    typeset(tmp_path / "second")
    first, second = ([pdf.read_bytes() for pdf in sorted(folder.iterdir())] for folder in sorted(tmp_path.iterdir()))
    assert len(first) == len(SOURCES)
    assert first == second
