"""Word documents and PowerPoint presentations."""

import zipfile
from io import BytesIO

import pytest
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from citeloom_domain.errors import BadInput
from tests.support.office import add_scores, deck, saved, word_file
from tests.unit.parser.documents import place_of, texts

NAMESPACES = nsdecls("w", "m")
GRID = [
    (0, 0, "Method", 2, 1),
    (0, 1, "FenBench", 1, 2),
    (1, 1, "EM", 1, 1),
    (1, 2, "F1", 1, 1),
    (2, 0, "Quillnet", 1, 1),
    (2, 1, "61.2", 1, 1),
    (2, 2, "70.4", 1, 1),
    (3, 0, "Sedgenet", 1, 1),
    (3, 2, "68.9", 1, 1),
]
MINUTES = saved(word_file("Minutes", "The sluice was mended."))
TALK = saved(deck(("Herons", "They wait."), ("Bitterns", "They hide.")))


def grid_of(document, table):
    assert all(document.text[cell.start : cell.end] == cell.text for cell in table.cells)
    return [(cell.row, cell.column, cell.text, cell.rows, cell.columns) for cell in table.cells]


def blocks_of(document):
    return [(block.kind, text) for block, text in zip(document.blocks, texts(document), strict=True)]


def with_xml(content):
    source = word_file("Notes")
    source.element.body.sectPr.addprevious(parse_xml(f"<w:p {NAMESPACES}>{content}</w:p>"))
    return source


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def repacked(data, changes):
    output = BytesIO()
    with zipfile.ZipFile(BytesIO(data)) as source, zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as target:
        for name, content in ({name: source.read(name) for name in source.namelist()} | changes).items():
            if content is not None:
                target.writestr(name, content)
    return output.getvalue()


def test_a_word_document_keeps_its_structure(read):
    source = word_file("Fen Survey", "白鹭在湿地等待。 Цапля ждёт. البلشون ينتظر")
    source.sections[0].header.paragraphs[0].text = "A running head"
    source.add_heading("Equipment", 1)
    source.add_paragraph("Waders", "List Bullet")
    source.add_paragraph("Check the tide", "List Number")
    source.add_paragraph().add_run("Made Bold by Hand").bold = True
    source.add_paragraph("Where the herons stood", "Caption")
    source.add_heading("References", 1)
    source.add_paragraph("Marsh, A. (2020). Herons. Fen Press.")

    document = read(saved(source), "survey.docx")

    assert document.title == "Fen Survey"
    assert blocks_of(document) == [
        ("title", "Fen Survey"),
        ("paragraph", "白鹭在湿地等待。 Цапля ждёт. البلشون ينتظر"),
        ("heading", "Equipment"),
        ("paragraph", "Waders"),
        ("paragraph", "1. Check the tide"),
        ("heading", "Made Bold by Hand"),
        ("caption", "Where the herons stood"),
        ("heading", "References"),
        ("reference", "Marsh, A. (2020). Herons. Fen Press."),
    ]


@pytest.mark.parametrize("caption_above", [True, False])
def test_word_tables_have_spans_headers_and_their_own_captions(read, caption_above):
    source = word_file("Scores")
    for caption in ("Table 1: In spring.", "Table 2: In winter."):
        source.add_paragraph(caption * caption_above)
        add_scores(source)
        source.add_paragraph(caption * (not caption_above))

    document = read(saved(source), "scores.docx")

    assert [(grid_of(document, table), table.header_rows) for table in document.tables] == [(GRID, 2)] * 2
    assert [(table.number, document.text[slice(*table.caption)]) for table in document.tables] == [
        ("1", "Table 1: In spring."),
        ("2", "Table 2: In winter."),
    ]


def test_a_footnote_mark_on_a_value_is_not_one_of_its_digits(read):
    source = word_file("Scores")
    value = add_scores(source).cell(2, 1).paragraphs[0]
    value.runs[0].bold = True
    value.add_run("3").font.superscript = True

    cell = read(saved(source), "scores.docx").tables[0].cells[5]

    assert (cell.text, cell.raised, cell.bold) == ("61.23", ((4, 5),), True)


@pytest.mark.parametrize(
    "middle",
    [
        f"<w:ins>{run('heron')}</w:ins><w:del><w:r><w:delText>crane</w:delText></w:r></w:del>",
        f"<w:sdt><w:sdtPr/><w:sdtContent>{run('heron')}</w:sdtContent></w:sdt>",
        f'<w:fldSimple w:instr="REF bird">{run("heron")}</w:fldSimple>',
        "<m:oMath><m:r><m:t>heron</m:t></m:r></m:oMath>",
        f"<w:r><w:lastRenderedPageBreak/></w:r>{run('heron')}",
        f"<w:r><w:rPr><w:vanish/></w:rPr><w:t>crane</w:t></w:r>{run('heron')}",
    ],
    ids=["tracked change", "content control", "field", "formula", "page break", "hidden text"],
)
def test_a_sentence_reads_as_word_shows_it(read, middle):
    source = with_xml(run("The ") + middle + run(" waits."))
    assert texts(read(saved(source), "notes.docx"), "paragraph") == ["The heron waits."]


def test_text_boxes_and_footnotes_are_kept(read):
    box = f"<w:r><w:pict><w:txbxContent><w:p>{run('In a box.')}</w:p></w:txbxContent></w:pict></w:r>"
    source = with_xml(f'{run("It waits.")}<w:r><w:footnoteReference w:id="7"/></w:r>{box}')
    notes = f'<w:footnotes {NAMESPACES}><w:footnote w:id="7"><w:p>{run(" Mostly.")}</w:p></w:footnote></w:footnotes>'
    part = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, notes.encode(), source.part.package)
    source.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)

    document = read(saved(source), "notes.docx")

    assert blocks_of(document)[1:] == [
        ("paragraph", "It waits.1"),
        ("paragraph", "In a box."),
        ("footnote", "1 Mostly."),
    ]
    assert [document.text[slice(*extent)] for extent in document.raised] == ["1", "1"]


def test_a_slide_is_a_page_with_its_heading_table_and_notes(read):
    source = deck(("Fen Birds", "A talk"), ("", ""), ("Scores in winter", "Quillnet leads\n白鹭最多"))
    add_scores(source.slides[2])
    source.slides[2].notes_slide.notes_text_frame.text = "Mention the bittern."

    document = read(saved(source), "talk.pptx")

    assert (document.title, document.page_count) == ("Fen Birds", 3)
    assert [block.kind for block in document.blocks[2:]] == ["heading", "paragraph", "paragraph", "table", "footnote"]
    assert [place_of(document, quote).page for quote in ("A talk", "白鹭最多", "Mention the bittern.")] == [1, 3, 3]
    (table,) = document.tables
    assert (grid_of(document, table), table.header_rows, table.page) == (GRID, 2, 3)
    assert document.text[slice(*table.caption)] == "Scores in winter"


def test_slides_count_towards_the_page_limit(read):
    with pytest.raises(BadInput, match="2 slides") as failure:
        read(TALK, "talk.pptx", max_pages=1)
    assert failure.value.code == "too_many_pages"


def test_an_office_file_needs_no_extension(read):
    assert [read(data, "download").reader for data in (MINUTES, TALK)] == ["docx", "pptx"]


OLD_CONTAINER = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(9000)
BAD_FILES = {
    "cut document": (MINUTES[:-30], "a.docx", "truncated_file", "cut off"),
    "cut slides": (TALK[: len(TALK) // 2], "a.pptx", "truncated_file", "cut off"),
    "encrypted": (OLD_CONTAINER + "EncryptedPackage".encode("utf-16-le"), "a.docx", "password_protected", "password"),
    "old, renamed": (OLD_CONTAINER, "a.docx", "mislabelled_file", "save it as .docx"),
    "old": (OLD_CONTAINER, "a.doc", "unsupported_type", "save it as .docx"),
    "slides as document": (TALK, "a.docx", "mislabelled_file", "Rename it to .pptx"),
    "error page": (b"<html><body>Sign in</body></html>", "a.pptx", "mislabelled_file", "HTML"),
    "bomb": (repacked(MINUTES, {"word/document.xml": b" " * 40_000_000}), "a.docx", "zip_bomb", "would unpack to 38"),
    "broken XML": (repacked(MINUTES, {"word/document.xml": b"<w:doc"}), "a.docx", "corrupt_file", "corrupt"),
    "missing part": (repacked(TALK, {"ppt/presentation.xml": None}), "a.pptx", "corrupt_file", "corrupt"),
    "changed bytes": (MINUTES[:2000] + bytes(400) + MINUTES[2400:], "a.docx", "corrupt_file", "corrupt"),
}


@pytest.mark.parametrize(("data", "filename", "code", "cause"), BAD_FILES.values(), ids=BAD_FILES)
def test_a_bad_office_file_fails_with_its_cause(read, data, filename, code, cause):
    with pytest.raises(BadInput) as failure:
        read(data, filename)
    assert failure.value.code == code
    assert cause in failure.value.message
