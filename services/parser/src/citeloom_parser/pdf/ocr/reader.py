"""OCR of a document's unreadable pages, with notices of those that were read and those that failed."""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import pypdfium2
from PIL import Image

from citeloom_common.resources.tesseract import OcrOptions
from citeloom_domain.parsed import READ_BY_OCR, Notice
from citeloom_parser.notices import page_notice
from citeloom_parser.pdf.model import Frame, LayoutPage
from citeloom_parser.pdf.ocr.image import POINTS_PER_INCH, PreparedImage, prepare, render
from citeloom_parser.pdf.ocr.tesseract import OcrFailed, OcrPage, Tesseract
from citeloom_parser.pdf.ocr.typography import Typography

_SURE_CONFIDENCE = 70
# Shares of a page's characters that lie in upright words of that confidence.
_CLEAR_SHARE = 0.7
_LEGIBLE_SHARE = 0.45
# A page on which tesseract makes out less than this is blank or a picture, and has no text to lose.
_MIN_TEXT_CHARS = 80
_SAME_TEXT_SHARE = 0.85
_OUT_OF_TIME = "the time for one file ran out. Raise CITELOOM_OCR_TIMEOUT, or split the file"
_ILLEGIBLE = "the print is unclear, or its language is not in CITELOOM_OCR_LANGUAGES"


class _Attempt(NamedTuple):
    turns: int
    prepared: PreparedImage
    recognised: OcrPage

    @property
    def characters(self) -> int:
        return sum(len(word.text) for line in self.recognised.lines for word in line.words)

    @property
    def sure_share(self) -> float:
        words = (word for line in self.recognised.lines if line.upright for word in line.words)
        return sum(len(word.text) for word in words if word.confidence >= _SURE_CONFIDENCE) / max(self.characters, 1)


class OcrReader:
    def __init__(self, ocr: OcrOptions) -> None:
        self._tesseract = Tesseract(ocr)
        self._typography = Typography()
        # The last page's rotation is tried first, since a scan's pages mostly share one.
        self._turns = 0
        self._read: list[int] = []
        self._failures: dict[str, list[int]] = defaultdict(list)

    def read(self, path: Path, page: LayoutPage) -> LayoutPage:
        """The page with the words that OCR finds. If it finds no more, the page keeps what text it had."""
        try:
            frame = self._frame(path, page.number)
        except OcrFailed as failure:
            self._failures[str(failure) if self._tesseract.seconds_left > 0 else _OUT_OF_TIME].append(page.number)
            return page
        found = [frame] if frame else []
        # A slide with a picture behind its text looks like a scan, and its own text is exact.
        if _letters(page.frames) > _SAME_TEXT_SHARE * _letters(found):
            return LayoutPage(page.number, page.frames)
        self._read.append(page.number)
        return LayoutPage(page.number, found)

    def notices(self) -> list[Notice]:
        notices = page_notice(READ_BY_OCR, "OCR read {pages}, so the text may have errors.", self._read, partial=False)
        for cause, pages in self._failures.items():
            notices += page_notice("ocr_incomplete", f"OCR could not read {{pages}}: {cause}.", pages)
        return notices

    def _frame(self, path: Path, number: int) -> Frame | None:
        if self._tesseract.seconds_left <= 0:
            raise OcrFailed(_OUT_OF_TIME)
        try:
            image, scale = render(path, number)
        except pypdfium2.PdfiumError as error:
            raise OcrFailed("the page cannot be drawn") from error
        attempt = self._best_attempt(image, scale)
        if attempt.sure_share < _LEGIBLE_SHARE:
            if attempt.characters < _MIN_TEXT_CHARS:
                return None
            raise OcrFailed(_ILLEGIBLE)
        self._turns = attempt.turns
        return self._typography.frame(attempt.recognised, attempt.prepared, scale, attempt.turns)

    def _best_attempt(self, image: Image.Image, scale: float) -> _Attempt:
        """Detecting the orientation costs half as much as OCR, so it is done only if the first result is poor."""
        dpi = round(scale * POINTS_PER_INCH)

        def attempt(turns: int) -> _Attempt:
            prepared = prepare(image, turns, scale)
            return _Attempt(turns, prepared, self._tesseract.read(prepared.image, dpi))

        best = attempt(self._turns)
        if best.sure_share >= _CLEAR_SHARE or not (best.characters or self._turns):
            return best
        told = self._tesseract.turns_to_upright(image, dpi)
        for turns in range(4) if told is None else [told]:
            if turns != self._turns and best.sure_share < _CLEAR_SHARE:
                best = max(best, attempt(turns), key=lambda each: each.sure_share)
        return best


def _letters(frames: list[Frame]) -> int:
    return sum(character.isalnum() for frame in frames for word in frame.words for character in word.text)
