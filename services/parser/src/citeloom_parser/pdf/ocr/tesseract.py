"""Running tesseract on one image, and reading its hOCR. Lengths are in pixels."""

import os
import re
import subprocess
import time
from io import BytesIO
from typing import NamedTuple
from xml.etree import ElementTree

from PIL import Image

from citeloom_common.resources.tesseract import OcrOptions
from citeloom_parser.characters import normalise
from citeloom_parser.pdf.model import Rect

# A dense page takes a few seconds. Noise or a photograph can take tesseract many minutes.
_MAX_RUN_SECONDS = 120
_ORIENTATION_ONLY, _FULL_LAYOUT = "0", "3"
_LINE_CLASSES = ("ocr_line", "ocr_header", "ocr_caption", "ocr_textfloat")
_ROTATION = re.compile(rb"^Rotate: (\d+)", re.MULTILINE)
# tesseract hallucinates these in the wide gaps of a table, where they would join two cells.
_GAP_FILLERS = "=_~—©«»"
_MIN_FILLER_CONFIDENCE = 80
_CONTROL = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]")


class OcrFailed(Exception):
    """tesseract gave no answer for a page."""


class OcrWord(NamedTuple):
    text: str
    box: Rect
    # From 0 to 100.
    confidence: float


class OcrLine(NamedTuple):
    words: list[OcrWord]
    baseline: float
    # From the foot of its descenders to the top of its ascenders.
    height: float
    paragraph: int
    upright: bool


class OcrPage(NamedTuple):
    lines: list[OcrLine]
    pictures: list[Rect]


class Tesseract:
    """Its runs share the time that one file is allowed."""

    def __init__(self, ocr: OcrOptions) -> None:
        self._ocr = ocr
        self._deadline = time.monotonic() + ocr.seconds

    @property
    def seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    def read(self, image: Image.Image, dpi: int) -> OcrPage:
        options = ("-l", "+".join(self._ocr.languages), "--psm", _FULL_LAYOUT, "-c", "tessedit_create_hocr=1")
        result = self._run(image, dpi, *options)
        if result.returncode:
            raise OcrFailed(f"tesseract stopped with status {result.returncode}")
        try:
            return _parse(ElementTree.fromstring(_CONTROL.sub(b"", result.stdout)))
        except ElementTree.ParseError as error:
            raise OcrFailed("tesseract's output could not be read") from error

    def turns_to_upright(self, image: Image.Image, dpi: int) -> int | None:
        """Clockwise quarter turns. None if there is too little text to tell, or no orientation data is installed."""
        found = _ROTATION.search(self._run(image, dpi, "-l", "osd", "--psm", _ORIENTATION_ONLY).stdout)
        return int(found[1]) // 90 if found else None

    def _run(self, image: Image.Image, dpi: int, *options: str) -> subprocess.CompletedProcess[bytes]:
        content = BytesIO()
        image.save(content, "PPM")
        try:
            return subprocess.run(
                [self._ocr.program, "stdin", "stdout", "--dpi", str(dpi), *options],
                input=content.getvalue(),
                capture_output=True,
                timeout=max(min(self.seconds_left, _MAX_RUN_SECONDS), 0),
                # Its threads spin while they wait, which is slower than one thread on a busy machine.
                env=os.environ | {"OMP_THREAD_LIMIT": "1"},
            )
        except subprocess.TimeoutExpired as error:
            raise OcrFailed(f"tesseract took over {_MAX_RUN_SECONDS} seconds") from error


def _parse(page: ElementTree.Element) -> OcrPage:
    lines = [
        line
        for number, paragraph in enumerate(page.iterfind(".//*[@class='ocr_par']"))
        for element in paragraph
        if element.get("class") in _LINE_CLASSES and (line := _line(element, number)).words
    ]
    return OcrPage(
        lines, [Rect(*_properties(picture)["bbox"]) for picture in page.iterfind(".//*[@class='ocr_photo']")]
    )


def _line(element: ElementTree.Element, paragraph: int) -> OcrLine:
    properties = _properties(element)
    box = Rect(*properties["bbox"])
    slope, offset = properties.get("baseline", (0, 0))
    baseline = box.bottom + offset + slope * (box.right - box.left) / 2
    (height,) = properties.get("x_size", [box.bottom - box.top])
    words = [word for word in map(_word, element.iterfind("*[@class='ocrx_word']")) if word.text]
    # It reads some sideways lines too, and does not always give their angle.
    upright = "textangle" not in properties and not _runs_down(words)
    return OcrLine(words, baseline, height, paragraph, upright)


def _runs_down(words: list[OcrWord]) -> bool:
    return len(words) > 1 and abs(words[-1].box.top - words[0].box.top) > abs(words[-1].box.left - words[0].box.left)


def _word(element: ElementTree.Element) -> OcrWord:
    properties = _properties(element)
    text = "".join(normalise("".join(element.itertext())).split())
    (confidence,) = properties["x_wconf"]
    is_filler = confidence < _MIN_FILLER_CONFIDENCE and not text.strip(_GAP_FILLERS)
    return OcrWord("" if is_filler else text.strip("_"), Rect(*properties["bbox"]), confidence)


def _properties(element: ElementTree.Element) -> dict[str, list[float]]:
    """hOCR keeps them in the title, as in "bbox 10 20 90 40; x_wconf 96"."""
    fields = (field.split() for field in element.get("title", "").split(";") if field.strip())
    wanted = ("bbox", "baseline", "x_size", "x_wconf", "textangle")
    return {name: [float(value) for value in values] for name, *values in fields if name in wanted}
