"""Preparing a page's image for OCR: drawn in grey, straightened, and with its rules taken out."""

from contextlib import closing
from math import sqrt
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pypdfium2
from numpy.typing import NDArray
from PIL import Image, ImageOps

from citeloom_parser.pdf.model import Rect, around

POINTS_PER_INCH = 72
_DPI = 300
# A little over A4 at that resolution. A poster is drawn more coarsely.
_MAX_PIXELS = 12_000_000
_MAX_SIDE_PIXELS = 16_000
_WHITE, _INK = 255, 190
# Shares of the paper's brightness, below which is black and above which is white.
_BLACK_SHARE, _WHITE_SHARE = 0.12, 0.92
# In degrees.
_SKEWS = np.arange(-60, 61) * 0.05
_SKEW_SAMPLES = 40_000
# In points. No letter has a stroke this long, and anything thicker is a picture.
_MIN_RULE_LENGTH = 30
_MAX_RULE_THICKNESS = 3
_MAX_RULE_GAP = 3
# A page with more long runs of ink than this is a photograph.
_MAX_RUNS = 6000

Mask = NDArray[np.bool_]


class PreparedImage(NamedTuple):
    image: Image.Image
    ink: Mask
    # In pixels.
    rules: list[Rect]
    # The degrees by which the image was turned anticlockwise.
    skew: float


def render(path: Path, number: int) -> tuple[Image.Image, float]:
    """The page as it is displayed, and its pixels per point."""
    # PDFium keeps each image that it has decoded until the document is closed.
    with closing(pypdfium2.PdfDocument(path)) as pdf, closing(pdf[number - 1]) as page:
        width, height = (max(side, 1) for side in page.get_size())
        scale = min(_DPI / POINTS_PER_INCH, sqrt(_MAX_PIXELS / (width * height)), _MAX_SIDE_PIXELS / max(width, height))
        return page.render(scale=scale, grayscale=True).to_pil().copy(), scale


def prepare(image: Image.Image, turns: int, scale: float) -> PreparedImage:
    """Rules are erased, because tesseract drops or misreads the table cells that they enclose."""
    image = _whiten(image.rotate(-90 * turns, expand=True))
    if skew := _skew(np.asarray(image) < _INK):
        image = image.rotate(skew, Image.Resampling.BICUBIC, fillcolor=_WHITE)
    pixels = np.array(image)
    ink = pixels < _INK
    upright = [Rect(top, left, bottom, right) for left, top, right, bottom in _level_rules(ink.T, scale)]
    rules = _level_rules(ink, scale) + upright
    for left, top, right, bottom in rules:
        area = np.s_[max(int(top) - 1, 0) : int(bottom) + 1, max(int(left) - 1, 0) : int(right) + 1]
        pixels[area], ink[area] = _WHITE, False
    return PreparedImage(Image.fromarray(pixels), ink, rules, skew)


def stroke_width(ink: Mask, box: Rect) -> float:
    """The mean thickness of the strokes in a box: twice their area over their outline."""
    part = np.pad(ink[int(box.top) : int(box.bottom), int(box.left) : int(box.right)], 1)
    outline = np.count_nonzero(part[1:] != part[:-1]) + np.count_nonzero(part[:, 1:] != part[:, :-1])
    return 2 * int(part.sum()) / max(int(outline), 1)


def _whiten(image: Image.Image) -> Image.Image:
    """tesseract reads the grain of grey paper as points and commas, which changes numbers."""
    paper = int(np.median(np.asarray(image)[::8, ::8]))
    if paper < _WHITE / 3:
        # Light print on a dark ground, as on slides and microfilm.
        image, paper = ImageOps.invert(image), _WHITE - paper
    levels = np.interp(range(_WHITE + 1), (_BLACK_SHARE * paper, _WHITE_SHARE * paper), (0, _WHITE))
    return image.point(levels.astype(int).tolist())


def _skew(ink: Mask) -> float:
    """The angle at which the ink gathers most tightly into lines."""
    ys, xs = np.nonzero(ink)
    if not len(ys):
        return 0.0
    step = len(ys) // _SKEW_SAMPLES + 1
    ys, xs = ys[::step], xs[::step]

    def tightness(angle: float) -> int:
        levels = np.rint(ys - xs * np.tan(np.radians(angle))).astype(np.int64)
        return int(np.square(np.bincount(levels - levels.min())).sum())

    return float(max(sorted(_SKEWS, key=abs), key=tightness))


def _level_rules(ink: Mask, scale: float) -> list[Rect]:
    rows, edges = np.nonzero(np.diff(ink, axis=1, prepend=False, append=False))
    runs = np.column_stack((edges[0::2], rows[0::2], edges[1::2], rows[0::2] + 1))
    runs = runs[runs[:, 2] - runs[:, 0] >= _MIN_RULE_LENGTH * scale]
    if len(runs) > _MAX_RUNS:
        return []
    strokes = _join_runs([Rect(*run) for run in runs.tolist()], _MAX_RULE_GAP * scale)
    return [stroke for stroke in strokes if stroke.bottom - stroke.top <= _MAX_RULE_THICKNESS * scale]


def _join_runs(runs: list[Rect], gap: float) -> list[Rect]:
    """Runs come from top to bottom. Those that touch are one stroke."""
    finished: list[Rect] = []
    growing: list[Rect] = []
    for run in runs:
        finished += [stroke for stroke in growing if stroke.bottom < run.top]
        growing = [stroke for stroke in growing if stroke.bottom >= run.top]
        touched = [stroke for stroke in growing if stroke.left - gap <= run.right and run.left <= stroke.right + gap]
        growing = [*(stroke for stroke in growing if stroke not in touched), around([run, *touched])]
    return finished + growing
