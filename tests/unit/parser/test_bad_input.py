import zipfile
from contextlib import aclosing
from io import BytesIO
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from reportlab.lib.pdfencrypt import StandardEncryption

from citeloom_common.process.disk import NO_SPACE
from citeloom_common.settings import Settings
from citeloom_domain.errors import BadInput
from citeloom_parser.sandbox import Sandbox
from tests.support.pdfs import Sheet, simple_pdf

PAPER = simple_pdf("Herons of the Fen", ["The heron waits by the sluice. " * 40] * 12, 2020)
HTML = b"<!DOCTYPE html>\n<html><body>403 Forbidden</body></html>"


def png():
    output = BytesIO()
    Image.new("L", (4, 4)).save(output, "PNG")
    return output.getvalue()


def archive(member):
    output = BytesIO()
    with zipfile.ZipFile(output, "w") as zipped:
        zipped.writestr(zipfile.ZipInfo(member), "content")
    return output.getvalue()


def encrypted(user_password):
    sheet = Sheet(encrypt=StandardEncryption(user_password, "owner", canCopy=0))
    return sheet.lines(72, 200, ["The heron waits."]).pdf()


BAD_FILES = [
    (b"", "a.pdf", "empty_file", "empty"),
    (b" \r\n", "a.txt", "empty_file", "empty"),
    (b"\xef\xbb\xbf", "a.md", "empty_file", "empty"),
    (PAPER[: len(PAPER) // 2], "a.pdf", "truncated_file", "cut off"),
    (PAPER[:-20], "a.pdf", "truncated_file", "cut off"),
    (PAPER + b"40 0 obj\n<< /Length 900 >>\nstream\nBT", "a.pdf", "truncated_file", "cut off"),
    (encrypted("secret"), "a.pdf", "password_protected", "password"),
    (HTML, "a.pdf", "mislabelled_file", "HTML"),
    (png(), "a.pdf", "mislabelled_file", "PNG"),
    (archive("notes.txt"), "a.pdf", "mislabelled_file", "ZIP"),
    (archive("word/document.xml"), "a.pdf", "mislabelled_file", "Word"),
    (b"Access denied", "a.pdf", "mislabelled_file", "plain text"),
    (bytes(range(256)) * 4, "a.txt", "mislabelled_file", "binary"),
    (PAPER, "a.docx", "mislabelled_file", "is a PDF"),
    (b"%PDF-1.4\nnothing of use\n%%EOF\n", "a.pdf", "corrupt_file", "corrupt"),
    (png(), "a.png", "unsupported_type", "PNG"),
    (b"a,b\n1,2\n", "a.csv", "unsupported_type", ".csv"),
]


@pytest.mark.parametrize(
    ("data", "filename", "code", "cause"), BAD_FILES, ids=[f"{code}-{cause}" for *_, code, cause in BAD_FILES]
)
def test_a_bad_file_fails_with_its_cause(read, data, filename, code, cause):
    with pytest.raises(BadInput) as failure:
        read(data, filename)
    assert failure.value.code == code
    assert cause in failure.value.message


def test_the_page_limit_is_inclusive(read):
    pages = read(PAPER).page_count
    assert read(PAPER, max_pages=pages).page_count == pages
    with pytest.raises(BadInput, match=f"{pages} pages") as failure:
        read(PAPER, max_pages=pages - 1)
    assert failure.value.code == "too_many_pages"


@pytest.mark.parametrize("filename", ["PAPER.PDF", "2101.00001v5", "download"])
def test_a_pdf_needs_no_exact_extension(read, filename):
    assert read(PAPER, filename) == read(PAPER)


@pytest.mark.parametrize(("before", "after"), [(b"\xef\xbb\xbf\r\n", b""), (b"", bytes(50_000)), (b"", HTML)], ids=len)
def test_junk_around_a_pdf_is_ignored(read, before, after):
    assert read(before + PAPER + after) == read(PAPER)


def test_an_owner_password_does_not_stop_reading(read):
    assert read(encrypted("")).text == "The heron waits."


def test_notes_that_mention_the_pdf_header_are_text(read):
    assert read(b"A file starts with %PDF-1.7 as a rule.", "notes.txt").reader == "text"


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.integers(len("%PDF-1"), PAPER.rindex(b"%%EOF")))
def test_a_cut_anywhere_is_noticed(read, length):
    with pytest.raises(BadInput) as failure:
        read(PAPER[:length])
    assert failure.value.code == "truncated_file"


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.integers(20, len(PAPER) - 40), st.binary(min_size=1, max_size=30))
def test_damage_gives_a_document_or_a_named_cause(read, position, noise):
    try:
        outcome = read(PAPER[:position] + noise + PAPER[position + len(noise) :]).reader
    except BadInput as failure:
        outcome = failure.code
    assert outcome in ("pdf", "corrupt_file")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="It needs a device that is always full.")
async def test_a_full_disk_in_the_reader_is_reported_as_that_and_not_as_a_crash(tmp_path):
    source = tmp_path / "source"
    source.write_text("The heron waits by the sluice.")
    source.with_suffix(".json").symlink_to("/dev/full")

    async with aclosing(Sandbox(Settings())) as sandbox:
        with pytest.raises(OSError, match="No space") as raised:
            await sandbox.read(source, "herons.txt")

    assert raised.value.errno in NO_SPACE
