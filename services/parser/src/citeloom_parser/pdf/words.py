"""From glyphs to words, in a frame for each direction of text."""

import numpy as np
from numpy.typing import NDArray

from citeloom_parser.characters import normalise
from citeloom_parser.pdf.glyphs import Glyphs
from citeloom_parser.pdf.model import Frame, Rect, Word

# Distances are in ems. PDFium finds most spaces itself, and knows of letter spacing within a text object.
_SPACE_BETWEEN_OBJECTS = 0.2
_SPACE_WITHIN_OBJECT = 0.6
# It misses those of tightly set lines, which show only as wider than the gaps beside them.
_TIGHT_SPACE = 0.11
MAX_SCRIPT_SHIFT = 0.62
_MIN_SCRIPT_SHIFT = 0.1
_MAX_SCRIPT_SIZE = 0.9
_ASCENT, _DESCENT = 0.8, 0.22
# Slanting text above this size, in points, is a watermark. Smaller text labels an axis or a table column.
_WATERMARK_SIZE = 20

Floats = NDArray[np.float64]


def build_frames(glyphs: Glyphs, letters: list[str], crop: Rect, rotation: int) -> list[Frame]:
    """`crop` is the visible sheet in PDF space, and `rotation` the page's own clockwise quarter turns."""
    if not letters:
        return []
    width, height = crop.right - crop.left, crop.top - crop.bottom
    boxes = (glyphs.boxes - (crop.left, crop.top, crop.left, crop.top)) * (1, -1, 1, -1)
    origins = np.array([(o.x - crop.left, crop.top - o.y) * 2 for o in glyphs.objects])
    directions = np.array([-1 if o.oblique and o.style.size > _WATERMARK_SIZE else o.turns for o in glyphs.objects])
    visible = (boxes[:, 2] >= 0) & (boxes[:, 0] <= width) & (boxes[:, 3] >= 0) & (boxes[:, 1] <= height)
    frames = []
    for turns in range(4):
        chosen = np.flatnonzero(visible & (directions[glyphs.owners] == turns))
        if len(chosen) and (words := _words(glyphs, letters, chosen, boxes[chosen], origins, turns, width, height)):
            frames.append(Frame(*((height, width) if turns % 2 else (width, height)), (rotation - turns) % 4, words))
    return sorted(frames, key=lambda frame: -sum(len(word.text) for word in frame.words))


def _turn(boxes: Floats, turns: int, width: float, height: float) -> Floats:
    for _ in range(turns):
        boxes = np.column_stack((height - boxes[:, 3], boxes[:, 0], height - boxes[:, 1], boxes[:, 2]))
        width, height = height, width
    return boxes


def _words(
    glyphs: Glyphs,
    letters: list[str],
    chosen: NDArray[np.intp],
    boxes: Floats,
    origins: Floats,
    turns: int,
    width: float,
    height: float,
) -> list[Word]:
    owners = glyphs.owners[chosen]
    lefts, _, rights, _ = _turn(boxes, turns, width, height).T
    baselines = _turn(origins, turns, width, height)[owners, 1]
    sizes = np.array([o.style.size for o in glyphs.objects])[owners]

    opens_word = glyphs.after_space[chosen] | np.r_[True, _stand_apart(lefts, rights, baselines, sizes, owners)]
    # A run is the part of a word that has one size and one baseline.
    starts = np.flatnonzero(opens_word | np.r_[True, (np.diff(sizes) != 0) | (abs(np.diff(baselines)) > 0.01)])

    if len(chosen) < len(letters):
        letters = [letters[index] for index in chosen.tolist()]
    runs = zip(
        starts.tolist(),
        [*starts[1:].tolist(), len(letters)],
        np.minimum.reduceat(lefts, starts).tolist(),
        np.maximum.reduceat(rights, starts).tolist(),
        baselines[starts].tolist(),
        [glyphs.objects[owner].style for owner in owners[starts].tolist()],
        opens_word[starts].tolist(),
        strict=True,
    )
    words: list[Word] = []
    still_open = False
    for start, end, left, right, baseline, style, opens in runs:
        text = "".join(letters[start:end])
        if not (text.isascii() and text.isprintable()):
            text = "".join(normalise(text).split())
        still_open = still_open and not opens
        if not text:
            continue
        run = Word(
            text, left, baseline - _ASCENT * style.size, right, baseline + _DESCENT * style.size, baseline, style
        )
        if still_open:
            _extend(words[-1], run)
        else:
            words.append(run)
        still_open = True
    return words


def _stand_apart(
    lefts: Floats, rights: Floats, baselines: Floats, sizes: Floats, owners: NDArray[np.intp]
) -> NDArray[np.bool_]:
    """For each glyph but the first, whether its position parts it from the one before."""
    em = np.maximum(sizes[1:], sizes[:-1])
    gaps = np.maximum(lefts[1:] - rights[:-1], lefts[:-1] - rights[1:] - em) / em
    padded = np.r_[np.inf, gaps, np.inf]
    letter_spacing = np.maximum(np.minimum(padded[:-2], padded[2:]), 0)
    within_object = np.minimum(letter_spacing + _TIGHT_SPACE, _SPACE_WITHIN_OBJECT)
    spaced = gaps > np.where(owners[1:] == owners[:-1], within_object, _SPACE_BETWEEN_OBJECTS)
    return np.logical_or(spaced, abs(np.diff(baselines)) > MAX_SCRIPT_SHIFT * em)


def _extend(word: Word, run: Word) -> None:
    """Small capitals change size on one baseline, so they are neither raised nor lowered."""
    if run.style.size * _MAX_SCRIPT_SIZE > word.style.size:
        word.raised = word.lowered = ()
        mark_script(word, (0, len(word.text)), word, run.baseline, run.style.size)
        word.baseline, word.style = run.baseline, run.style
    else:
        mark_script(word, (len(word.text), len(word.text) + len(run.text)), run, word.baseline, word.style.size)
    word.text += run.text
    word.left, word.right = min(word.left, run.left), max(word.right, run.right)
    word.top, word.bottom = min(word.top, run.top), max(word.bottom, run.bottom)


def mark_script(word: Word, extent: tuple[int, int], part: Word, baseline: float, size: float) -> None:
    """Record `extent` of `word` as raised or lowered, if `part` is small and off the baseline around it."""
    if part.style.size > _MAX_SCRIPT_SIZE * size:
        return
    if part.baseline < baseline - _MIN_SCRIPT_SHIFT * size:
        word.raised += (extent,)
    elif part.baseline > baseline + _MIN_SCRIPT_SHIFT * size:
        word.lowered += (extent,)
