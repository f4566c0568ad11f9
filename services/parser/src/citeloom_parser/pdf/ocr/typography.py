"""From tesseract's words to a frame of the page model.

Layout goes by type size and weight, which tesseract does not report. Both are estimated here, and evened out so
that lines which were set alike compare as equal.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from math import cos, radians, sin
from statistics import median

from citeloom_domain.parsed import Box
from citeloom_parser.pdf.model import Frame, Placed, Rect, Style, Word
from citeloom_parser.pdf.ocr.image import PreparedImage, stroke_width
from citeloom_parser.pdf.ocr.tesseract import OcrLine, OcrPage, OcrWord

FONT = "OCR"
# In ems: from descender to ascender in common text faces, and the reach of a word's box about its baseline.
_LETTER_HEIGHT = 0.91
_ASCENT, _DESCENT = 0.8, 0.22
# Ink stops short of the room that a letter takes, so gaps between words look wider than they were set.
_SIDE_BEARING = 0.03
_SAME_SIZE = 0.06
# The height of a line with few letters is a poor guide to its size.
_MIN_SURE_LETTERS = 20
_ROUGH_SAME_SIZE = 0.22
_BOLD_STROKE_RATIO = 1.22
_MIN_WEIGHED_CHARS = 4
# Specks and parts of pictures come out as short words of low confidence.
_MIN_LINE_CONFIDENCE = 30
_MAX_BASELINE_DRIFT = 0.2


@dataclass(kw_only=True)
class StraightenedFrame(Frame):
    """A deskewed frame. Layout needs level lines, while a span's box must match the scan as displayed."""

    skew: float

    def displayed(self, item: Placed) -> Box:
        x, y = self.width / 2, self.height / 2
        along, across = cos(radians(self.skew)), sin(radians(self.skew))
        corners = [(side - x, edge - y) for side in (item.left, item.right) for edge in (item.top, item.bottom)]
        xs = [x + along * dx - across * dy for dx, dy in corners]
        ys = [y + across * dx + along * dy for dx, dy in corners]
        return super().displayed(Rect(min(xs), min(ys), max(xs), max(ys)))


class Typography:
    """Keeps the sizes that it has met from one page to the next."""

    def __init__(self) -> None:
        self._sizes: list[float] = []

    def frame(self, recognised: OcrPage, prepared: PreparedImage, scale: float, turns: int) -> Frame:
        """`turns` are the clockwise quarter turns that made the page upright."""
        lines = [line for line in recognised.lines if line.upright and _confidence(line) >= _MIN_LINE_CONFIDENCE]
        sizes = self._line_sizes(lines, scale)
        strokes = [[stroke_width(prepared.ink, word.box) / scale for word in line.words] for line in lines]
        usual_stroke = median([stroke for line in strokes for stroke in line] or [0])
        usual_size = median([size for line, size in zip(lines, sizes, strict=True) for _ in line.words] or [1])
        words: list[Word] = []
        for line, size, baseline, widths in zip(lines, sizes, _baselines(lines), strokes, strict=True):
            # Small type has relatively thick strokes and blurs more, so its threshold is not scaled down.
            heavy = _BOLD_STROKE_RATIO * usual_stroke * max(size / usual_size, 1) ** 0.5
            for word, bold in zip(line.words, _boldness(line, widths, heavy), strict=True):
                words.append(_word(word, baseline / scale, Style(FONT, size, bold, italic=False), scale))
        width, height = prepared.image.size
        rules, pictures = ([_in_points(box, scale) for box in boxes] for boxes in (prepared.rules, recognised.pictures))
        return StraightenedFrame(width / scale, height / scale, -turns % 4, words, rules, pictures, skew=prepared.skew)

    def _line_sizes(self, lines: list[OcrLine], scale: float) -> list[float]:
        measured = [line.height / scale / _LETTER_HEIGHT for line in lines]
        by_paragraph = defaultdict(list)
        for line, size in zip(lines, measured, strict=True):
            if _is_sure(line):
                by_paragraph[line.paragraph].append(size)
        for sizes in sorted(by_paragraph.values(), key=len, reverse=True):
            self._settle(median(sizes), _SAME_SIZE)
        settled = []
        for line, size in zip(lines, measured, strict=True):
            usual = median(by_paragraph.get(line.paragraph) or [size])
            size = usual if abs(size - usual) < _ROUGH_SAME_SIZE * usual else size
            wordy = line.paragraph in by_paragraph or 2 * _letters(line) > sum(len(word.text) for word in line.words)
            settled.append(self._settle(size, _SAME_SIZE if wordy else _ROUGH_SAME_SIZE))
        return settled

    def _settle(self, size: float, tolerance: float) -> float:
        """Snaps to the first known size that is close enough. The commonest sizes are seen first."""
        for known in self._sizes:
            if abs(size - known) <= tolerance * known:
                return known
        self._sizes.append(max(round(size, 1), 1))
        return self._sizes[-1]


def _confidence(line: OcrLine) -> float:
    return max(word.confidence for word in line.words)


def _letters(line: OcrLine) -> int:
    return sum(character.isalpha() for word in line.words for character in word.text)


def _is_sure(line: OcrLine) -> bool:
    return _letters(line) >= _MIN_SURE_LETTERS


def _baselines(lines: list[OcrLine]) -> list[float]:
    """tesseract may read each column of a table apart, which leaves the cells of a row slightly uneven."""
    levels: dict[float, float] = {}
    level = float("-inf")
    for line in sorted(lines, key=lambda line: line.baseline):
        if line.baseline - level > _MAX_BASELINE_DRIFT * line.height:
            level = line.baseline
        levels[line.baseline] = level
    return [levels[line.baseline] for line in lines]


def _boldness(line: OcrLine, strokes: list[float], heavy: float) -> Iterator[bool]:
    """A short word has too few strokes to judge, so it takes the weight of the next longer one."""
    weighed = [index for index, word in enumerate(line.words) if len(word.text) >= _MIN_WEIGHED_CHARS]
    for index in range(len(strokes)):
        judge = next((other for other in weighed if other >= index), weighed[-1] if weighed else index)
        yield strokes[judge] > heavy


def _word(word: OcrWord, baseline: float, style: Style, scale: float) -> Word:
    bearing = _SIDE_BEARING * style.size
    left, right = word.box.left / scale - bearing, word.box.right / scale + bearing
    top, bottom = baseline - _ASCENT * style.size, baseline + _DESCENT * style.size
    return Word(word.text, left, top, right, bottom, baseline, style)


def _in_points(box: Rect, scale: float) -> Rect:
    return Rect(*(edge / scale for edge in box))
