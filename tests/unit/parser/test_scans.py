"""Pages with no usable text, read by the real tesseract."""

import asyncio
import random
import re
from contextlib import aclosing
from io import BytesIO

import psutil
import pypdfium2
import pytest
from PIL import Image, ImageDraw, ImageFont
from reportlab.lib.utils import ImageReader

from citeloom_common.resources import tesseract
from citeloom_common.settings import Settings
from citeloom_parser.readers import read_file
from citeloom_parser.sandbox import Sandbox
from tests.support.pdfs import HEIGHT, WIDTH, Sheet, raw_pdf
from tests.support.scans import joined, scanned, slips
from tests.support.waiting import until
from tests.unit.parser.documents import place_of, prose, texts

SCORES = [["Method", "Recall", "Precision"], ["Quillnet", "61.2", "80.4"], ["Sedgenet", "58.6", "64.9"]]
COVER_AND_SCAN = joined(slips("A cover sheet from the library."), scanned(slips("The heron waits by the sluice.")))


@pytest.fixture(scope="module")
def ocr():
    return tesseract.prepare_ocr(Settings())


@pytest.fixture
def stored(tmp_path):
    def store(data):
        (tmp_path / "upload").write_bytes(data)
        return tmp_path / "upload"

    return store


@pytest.fixture
def recognise(stored, ocr):
    return lambda data, **changes: read_file(stored(data), "scan.pdf", max_pages=9, ocr=ocr.model_copy(update=changes))


@pytest.fixture
def read_in_sandbox(stored):
    async def read(data, **settings):
        async with aclosing(Sandbox(Settings(**settings))) as sandbox:
            return await sandbox.read(stored(data), "scan.pdf")

    return read


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    """Puts a tesseract on PATH that runs the given Python for each page."""

    def install(code):
        script = tmp_path / "tesseract"
        listing = "import sys, time\nif '--list-langs' in sys.argv: sys.exit(print('eng'))"
        script.write_text(f"#!{psutil.Process().exe()}\n{listing}\n{code}\n")
        script.chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path))

    return install


def notices(document):
    return [(notice.code, notice.pages, notice.partial) for notice in document.warnings]


def paper():
    sheet = Sheet()
    sheet.text(150, 90, "Counting Herons in the Fen", "Times-Bold", 20)
    sheet.text(72, 140, "1 Water Levels", "Times-Bold", 11)
    sheet.lines(72, 160, prose("early", 8), 220).lines(320, 160, prose("later", 8), 220)
    sheet.text(72, 290, "Table 1: Scores on the winter survey.")
    for row, cells in enumerate(SCORES):
        for column, cell in enumerate(cells):
            sheet.text(76 + 75 * column, 315 + 16 * row, cell)
    for y in (302, 320, 353):
        sheet.canvas.line(72, HEIGHT - y, 292, HEIGHT - y)
    return sheet.pdf()


def test_a_crooked_scan_keeps_its_title_columns_and_table(recognise, read):
    document = recognise(scanned(paper(), skew=1.2))

    assert notices(document) == [("ocr", [1], False)]
    assert (document.title, texts(document, "heading")) == ("Counting Herons in the Fen", ["1 Water Levels"])
    assert texts(document, "paragraph") == texts(read(paper()), "paragraph")
    (table,) = document.tables
    assert [(cell.row, cell.column, cell.text) for cell in table.cells] == [
        (row, column, text) for row, cells in enumerate(SCORES) for column, text in enumerate(cells)
    ]
    assert table.number == "1"


@pytest.mark.parametrize("turn", [90, 180, 270])
def test_a_turned_scan_is_read_and_its_boxes_lie_on_the_print(recognise, read, turn):
    original = Sheet().lines(72, 200, prose("early", 8), 220).pdf()

    document = recognise(scanned(original, turn=turn))

    assert document.text == read(original).text
    left, top, right, bottom = place_of(read(original), document.text).box
    expected = {
        90: (top, WIDTH - right, bottom, WIDTH - left),
        180: (WIDTH - right, HEIGHT - bottom, WIDTH - left, HEIGHT - top),
        270: (HEIGHT - bottom, left, HEIGHT - top, right),
    }
    assert place_of(document, document.text).box == pytest.approx(expected[turn], abs=3)


def test_a_font_with_no_unicode_map_is_read_from_its_shapes(recognise, read):
    # The letters are drawn as themselves, and the font maps each to a code that means nothing.
    sentence = "The bittern hides among the winter reeds."
    meaningless = {letter: f"{0xE000 + ord(letter):04X}" for letter in set(sentence) - {" "}}
    pages = [("F1", "The first page is plain."), ("F2", sentence), ("F1", "So is the third.")]
    pdf = raw_pdf([f"BT /{font} 12 Tf 72 500 Td ({text}) Tj ET" for font, text in pages], meaningless)

    without, document = read(pdf), recognise(pdf)

    assert notices(without) == [("needs_ocr", [2], True)]
    assert without.text.split() == f"{pages[0][1]} {pages[2][1]}".split()
    assert notices(document) == [("ocr", [2], False)]
    assert document.text.split() == " ".join(text for _, text in pages).split()
    assert place_of(document, "bittern").page == 2


def test_a_notice_of_download_does_not_hide_a_scan(recognise):
    notice = ["This copy was downloaded from the archive of the Fen Society by one of its members on a Tuesday."] * 2
    sheet = Sheet()
    page = pypdfium2.PdfDocument(Sheet().lines(72, 200, prose("early", 8), 220).pdf())[0]
    sheet.canvas.drawImage(ImageReader(page.render(scale=3).to_pil()), 0, 0, WIDTH, HEIGHT)

    document = recognise(sheet.lines(72, 750, notice).pdf())

    assert (notices(document), "Early warden marsh" in document.text) == ([("ocr", [1], False)], True)


def test_text_in_front_of_a_picture_is_kept_as_it_is(recognise):
    sheet = Sheet()
    sheet.canvas.drawImage(ImageReader(Image.new("L", (8, 8), 230)), 0, 0, WIDTH, HEIGHT)

    document = recognise(sheet.lines(72, 200, ["Herons of the Île Ill, by Åsa Søndergaard."], size=20).pdf())

    assert (document.text, document.warnings) == ("Herons of the Île Ill, by Åsa Søndergaard.", [])


def test_a_blank_scanned_page_has_lost_nothing(recognise):
    assert notices(recognise(scanned(slips("The heron waits by the sluice.", "")))) == [("ocr", [1, 2], False)]


def test_print_that_cannot_be_made_out_is_listed_and_not_indexed(recognise):
    chance = random.Random(1)
    image = Image.new("L", (1200, 500), 255)
    for row in range(8):
        words = ("".join(chance.choices("qxzjkvwy%&#@", k=6)) for _ in range(8))
        ImageDraw.Draw(image).text((40, 40 + 52 * row), " ".join(words), font=ImageFont.load_default(34))
    image.transpose(Image.Transpose.FLIP_LEFT_RIGHT).save(output := BytesIO(), "PDF", resolution=300)

    document = recognise(output.getvalue())

    assert (document.text, notices(document)) == ("", [("ocr_incomplete", [1], True)])
    assert "CITELOOM_OCR_LANGUAGES" in document.warnings[0].message


def test_pages_past_the_time_limit_are_listed_and_the_rest_is_kept(recognise):
    document = recognise(COVER_AND_SCAN, seconds=0)

    assert (document.text, notices(document)) == ("A cover sheet from the library.", [("ocr_incomplete", [2], True)])
    assert "CITELOOM_OCR_TIMEOUT" in document.warnings[0].message


async def test_a_language_that_tesseract_lacks_is_named(read_in_sandbox, ocr):
    document = await read_in_sandbox(COVER_AND_SCAN, ocr_languages="eng,english")

    assert notices(document) == [("needs_ocr", [2], True)]
    assert "no data for english" in document.warnings[0].message


async def test_tesseract_is_fetched_only_for_a_scan_and_a_failure_says_what_to_do(
    read_in_sandbox, tmp_path, monkeypatch
):
    attempts = []

    def offline(folder):
        attempts.append(folder)
        raise ConnectionError("no route")

    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(tesseract, "_install", offline)

    assert (await read_in_sandbox(slips("Plain text."), cache_dir=tmp_path / "cache")).warnings == attempts == []
    document = await read_in_sandbox(COVER_AND_SCAN, cache_dir=tmp_path / "cache")

    assert notices(document) == [("needs_ocr", [2], True)]
    assert re.search("no route.*install tesseract and put it on PATH", document.warnings[0].message)


async def test_a_crash_of_tesseract_costs_only_its_page(read_in_sandbox, stand_in):
    stand_in("sys.exit(3)")

    document = await read_in_sandbox(COVER_AND_SCAN)

    assert (document.text, notices(document)) == ("A cover sheet from the library.", [("ocr_incomplete", [2], True)])


async def test_tesseract_counts_towards_the_memory_cap(read_in_sandbox, stand_in):
    stand_in("hoard = b'x' * 300_000_000; time.sleep(100)")

    document = await read_in_sandbox(COVER_AND_SCAN, parse_memory_mb=300)

    assert (document.text, notices(document)) == ("A cover sheet from the library.", [("needs_ocr", [2], True)])
    assert "CITELOOM_PARSE_MEMORY_MB" in document.warnings[0].message


async def test_tesseract_ends_with_its_reader(read_in_sandbox, stand_in, tmp_path):
    record = tmp_path / "pid"
    stand_in(f"import os; print(os.getpid(), file=open({str(record)!r}, 'w'), flush=True); time.sleep(1000)")
    reading = asyncio.create_task(read_in_sandbox(COVER_AND_SCAN))

    async def has_started():
        return record.exists() and record.read_text()

    async def has_ended():
        try:
            return psutil.Process(int(record.read_text())).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    await until(has_started)
    assert not await has_ended()
    reading.cancel()

    await until(has_ended)
    with pytest.raises(asyncio.CancelledError):
        await reading
