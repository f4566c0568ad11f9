"""The parser's public module: reads a file in this process, with no server, for `inspect` and `add --dry-run`."""

from pathlib import Path

from citeloom_common.errors import CannotStart
from citeloom_common.process.terminal import announce
from citeloom_common.resources.tesseract import prepare_ocr
from citeloom_common.settings import Settings
from citeloom_domain.errors import BadInput
from citeloom_domain.parsed import ParsedDocument
from citeloom_parser.notices import explain_missing_ocr, needs_ocr
from citeloom_parser.readers import read_file


def read_locally(file: Path, settings: Settings) -> ParsedDocument:
    if not file.is_file():
        raise BadInput(f"{file} is a pipe or a device. Save it as a file first.", code="unreadable_file")
    document = read_file(file, file.name, max_pages=settings.max_pages)
    if needs_ocr(document):
        try:
            ocr = prepare_ocr(settings)
        except CannotStart as error:
            explain_missing_ocr(document, error.message)
        else:
            announce("Some pages need OCR, which takes a few seconds each.")
            return read_file(file, file.name, max_pages=settings.max_pages, ocr=ocr)
    return document
