import pypdfium2
import pytest
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont

from citeloom_parser.pdf.pages import load_page
from tests.support.pdfs import Sheet, raw_pdf
from tests.unit.parser.documents import place_of, prose, texts


def shown(operators):
    return f"BT /F1 10 Tf 72 500 Td {operators} ET"


def test_ligatures_from_a_second_font_are_plain_letters(read):
    ligatures = {"1": "FB00", "2": "FB03", "3": "FB01"}
    line = "(Di) Tj @1 (Flow is e) Tj @2 (cient at classi) Tj @3 (cation.) Tj"
    for code in ligatures:
        line = line.replace(f"@{code}", f"/F2 10 Tf ({code}) Tj /F1 10 Tf")
    document = read(raw_pdf([shown("(A cover.) Tj"), shown(line)], ligatures))
    assert place_of(document, "DiffFlow is efficient at classification.").page == 2


def test_private_use_ligatures_are_named_by_the_words_that_they_complete(read):
    page = shown("/F2 10 Tf (The 1rst di2erent bu2er holds 1ords and a 3 mark.) Tj")
    document = read(raw_pdf([page], {"1": "E001", "2": "E002", "3": "E003"}))
    assert document.text == "The first different buffer holds fiords and a mark."


def test_a_private_use_glyph_that_keeps_to_line_ends_is_a_hyphen(read):
    lines = ["The herons of the fen stand in the wa2", "ter by the old sluice through the mor2"]
    lines += ["ning and wait there for the fish to re2", "turn."]
    page = shown("/F2 10 Tf " + " 0 -12 Td ".join(f"({line}) Tj" for line in lines))
    text = read(raw_pdf([page], {"2": "E011"})).text
    assert text.endswith("water by the old sluice through the morning and wait there for the fish to return.")


def test_surrogate_halves_are_joined_or_dropped_and_controls_removed(read):
    document = read(
        raw_pdf(
            [shown("/F2 10 Tf (Let 1 be a2 re3ed 4.) Tj")], {"1": "D835DC65", "2": "D835", "3": "0007", "4": "D83DDC26"}
        )
    )
    assert document.text == "Let x be a reed 🐦."


def test_an_accent_drawn_apart_joins_its_letter(read):
    assert read(raw_pdf([shown(r"[(Caf) -110 (\302) 443 (e society)] TJ")])).text == "Café society"


def test_the_spaces_of_a_tight_line_are_found(read):
    assert read(raw_pdf([shown("[(herons) -130 (wait) -130 (here)] TJ")])).text == "herons wait here"


def test_scripts_and_small_capitals_stay_in_their_word(read):
    sheet = Sheet()
    x = sheet.text(72, 300, "Herons")
    x = sheet.text(x, 296, "12", size=7)
    x = sheet.text(x, 300, " need H")
    x = sheet.text(x, 302, "2", size=7)
    x = sheet.text(x, 300, "O in F")
    sheet.text(x, 300, "ENS", size=8)
    data = sheet.pdf()
    assert read(data).text == "Herons12 need H2O in FENS"
    words = load_page(pypdfium2.PdfDocument(data), 1).frames[0].words
    marked = [(word.text, word.raised, word.lowered) for word in words if word.raised or word.lowered]
    assert marked == [("Herons12", ((6, 8),), ()), ("H2O", (), ((1, 2),))]


@pytest.mark.parametrize(
    ("first", "second", "joined"),
    [
        ("retrie-", "val", "retrieval"),
        ("Quillnet-", "7B", "Quillnet-7B"),
        ("multi-", "hop", "multi-hop"),
        ("10.5555/fen-", "2031", "10.5555/fen-2031"),
        ("Fen-", "Bench", "FenBench"),
        ("note-", "book", "notebook"),
        ("LSTM-", "style", "LSTM-style"),
        ("water-", "and", "water- and"),
        ("three-", "and", "three- and"),
        ("https://example.org/", "fen/notes", "https://example.org/fen/notes"),
    ],
)
def test_a_line_end_hyphen_stays_only_if_it_belongs_to_the_word(read, first, second, joined):
    lines = [f"A multi-hop notebook on FenBench has water and {first}", f"{second} in each book and note."]
    assert f" {joined} in each" in read(Sheet().lines(72, 300, lines).pdf()).text


def test_chinese_lines_join_without_spaces(read):
    pdfmetrics.registerFont(UnicodeCIDFont("STSong-Light"))
    sheet = Sheet().lines(72, 300, ["我们在湿地用ＧＰＳ记录了水", "位和２０只白鹭。"], font="STSong-Light")
    assert read(sheet.pdf()).text == "我们在湿地用GPS记录了水位和20只白鹭。"


def test_glyph_codes_never_reach_the_text(read):
    glyphs = "".join(f"{ord(letter) - 29:04X}" for letter in "the heron waits by the sluice in the morning")
    document = read(raw_pdf([shown("(Page one.) Tj"), shown(f"/F3 10 Tf <{glyphs}> Tj"), shown("(Page three.) Tj")]))
    assert texts(document) == ["Page one.", "Page three."]
    assert [(notice.code, notice.pages, notice.partial) for notice in document.warnings] == [("needs_ocr", [2], True)]


def test_scanned_pages_are_listed_and_blank_ones_are_not(read):
    sheet = Sheet().lines(72, 200, prose("cover", 3)).next_page().scan().next_page().next_page().scan()
    document = read(sheet.lines(300, 760, ["4"]).pdf())
    assert [(notice.code, notice.pages, notice.partial) for notice in document.warnings] == [
        ("needs_ocr", [2, 4], True)
    ]


def test_a_file_of_scans_has_a_notice_and_no_passages(read):
    document = read(Sheet().scan().pdf())
    assert (document.passages, document.warnings[0].pages) == ([], [1])


def test_a_scan_with_a_text_layer_needs_no_ocr(read):
    document = read(Sheet().scan().lines(72, 200, prose("layer", 8)).pdf())
    assert (document.warnings, len(texts(document, "paragraph"))) == ([], 1)
