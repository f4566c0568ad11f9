"""Removing what is printed around the text: running heads and feet, page and line numbers, and archive stamps."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from citeloom_domain.grouping import runs
from citeloom_parser.pdf.model import Frame, TextRow, Word, around

ARXIV_STAMP = re.compile(r"arXiv:\S+\s+\[[\w.-]+\]\s+\d{1,2}\s+\w{3}\s+(\d{4})")
_PAGE_NUMBER = re.compile(r"[-–—· ]*(?:(?:[Pp]age )?\d{1,5}(?: ?(?:of|/) ?\d{1,5})?|[ivx]{1,6})[-–—· ]*")
_DIGITS = re.compile(r"[\d\s]+")
# The share of the page's height, at the top and at the bottom, in which furniture may stand.
_MARGIN_SHARE = 0.16
# In ems: the white space that sets furniture off from the text, and how deep the furniture may be.
_MIN_CLEARANCE = 0.7
_MAX_DEPTH = 4.0
# In points: how far the same running head may move between pages.
_DRIFT = 3
_MAX_SIZE_RATIO = 1.15
_SHORT_DOCUMENT_PAGES = 6

# The line numbers that review manuscripts print in their margins.
_MIN_NUMBERS = 5
_MAX_DIGITS = 5
_STEPS = (1, 2, 5, 10)
_MIN_REGULAR_SHARE = 0.75
# In ems. A number that is only a word space away from its line is a part of it.
_MIN_NUMBER_CLEARANCE = 0.45
# A running head or a wide table may reach into the margin.
_MAX_INTRUDER_SHARE = 0.15
# In points: how far from the numbers to look for the lines that they count.
_REACH = 90
_MAX_LINES_PER_COUNT = 1.4
_MIN_WORDY_SHARE = 0.5


class Furniture:
    """Learns what repeats in the margins of the pages that it is shown, and then removes it."""

    def __init__(self, page_count: int) -> None:
        self._pages_with: dict[tuple[str, int], set[int]] = defaultdict(set)
        # Odd and even pages may have different heads, so a short paper shows each only twice.
        self._min_pages = 2 if page_count <= _SHORT_DOCUMENT_PAGES else 3

    def learn(self, page: int, frame: Frame, fragments: list[TextRow]) -> None:
        for fragment in _marginal(frame, fragments):
            text, level = _signature(fragment)
            for nearby in (level - 1, level, level + 1):
                if len(pages := self._pages_with[text, nearby]) < self._min_pages:
                    pages.add(page)

    def remove(self, frame: Frame, fragments: list[TextRow], body_size: float) -> list[TextRow]:
        if frame.turns and ARXIV_STAMP.fullmatch(" ".join(fragment.text for fragment in fragments)):
            return []
        marginal = _marginal(frame, fragments)
        furniture = {part for part in marginal if self._repeats(part) and not _echoes_body(part, fragments, marginal)}
        # Slides repeat their titles, which are larger than any running head that is upright.
        furniture = {part for part in furniture if frame.turns or part.style.size <= _MAX_SIZE_RATIO * body_size}
        if len(furniture) == len(fragments) and not frame.turns and not frame.graphics:
            # If the page has nothing else, this is its text and not a running head.
            furniture.clear()
        furniture.update(fragment for fragment in marginal if _is_page_number(fragment, marginal))
        furniture.update(_side_page_numbers(frame, fragments))
        return [part for part in fragments if part not in furniture and not ARXIV_STAMP.fullmatch(part.text)]

    def _repeats(self, fragment: TextRow) -> bool:
        return len(self._pages_with.get(_signature(fragment), ())) >= self._min_pages


def _echoes_body(fragment: TextRow, fragments: list[TextRow], marginal: list[TextRow]) -> bool:
    """In a log or a form, lines that differ only in their numbers fill the page, and the first is no running head."""
    text = _signature(fragment)[0]
    alike = (other for other in fragments if other.style == fragment.style and other.left == fragment.left)
    return any(_signature(other)[0] == text and other not in marginal for other in alike)


def _side_page_numbers(frame: Frame, fragments: list[TextRow]) -> list[TextRow]:
    """A page number in a corner may stand level with the text, but has the side margin to itself."""
    in_corner = (
        part
        for part in fragments
        if min(part.top, frame.height - part.bottom) < _MARGIN_SHARE * frame.height
        and frame.width - part.left < _MARGIN_SHARE * frame.width
        and part.text.isdecimal()
    )
    return [part for part in in_corner if all(other is part or other.right < part.left for other in fragments)]


def _signature(fragment: TextRow) -> tuple[str, int]:
    return _DIGITS.sub("", fragment.text), round(fragment.baseline / _DRIFT)


def _is_page_number(fragment: TextRow, marginal: list[TextRow]) -> bool:
    """Several numbers on one level are the row of a table or the axis of a chart."""
    level = [other for other in marginal if abs(other.baseline - fragment.baseline) < _DRIFT]
    return [other for other in level if _PAGE_NUMBER.fullmatch(other.text)] == [fragment]


def _marginal(frame: Frame, fragments: list[TextRow]) -> list[TextRow]:
    from_top = [(part.top, part.bottom, part) for part in fragments]
    from_bottom = [(frame.height - part.bottom, frame.height - part.top, part) for part in fragments]
    margin = _MARGIN_SHARE * frame.height
    return _outermost(from_top, margin) + _outermost(from_bottom, margin)


def _outermost(fragments: list[tuple[float, float, TextRow]], margin: float) -> list[TextRow]:
    """The fragments nearest an edge, given with their distances from it, if white space sets them off."""
    found: list[TextRow] = []
    start = reach = 0.0
    for near, far, fragment in sorted(fragments, key=lambda entry: entry[0]):
        if not found:
            start = near
        elif near - reach >= _MIN_CLEARANCE * found[0].style.size:
            break
        if far > margin or far - start > _MAX_DEPTH * fragment.style.size:
            return []
        found.append(fragment)
        reach = max(reach, far)
    return found


def drop_line_numbers(words: list[Word]) -> list[Word]:
    numbers = [word for word in words if word.text.isdecimal() and len(word.text) <= _MAX_DIGITS]
    stacks = [(stack, step) for stack in _stacks(numbers) if (step := _counting_step(stack))]
    dropped = {id(word) for stack, step in stacks if _counts_lines(stack, step, words) for word in stack}
    return [word for word in words if id(word) not in dropped] if dropped else words


def _stacks(numbers: list[Word]) -> Iterator[list[Word]]:
    """Numbers of one size that stand above one another, from the top down."""
    ordered = sorted(numbers, key=lambda word: (word.style.size, word.left))
    groups = runs(ordered, lambda group, word: group[0].style.size == word.style.size and word.left < group[0].right)
    return (sorted(group, key=lambda word: word.top) for group in groups if len(group) >= _MIN_NUMBERS)


def _counting_step(stack: list[Word]) -> int | None:
    step, count = Counter(int(b.text) - int(a.text) for a, b in pairwise(stack)).most_common(1)[0]
    return step if step in _STEPS and count >= _MIN_REGULAR_SHARE * (len(stack) - 1) else None


def _counts_lines(stack: list[Word], step: int, words: list[Word]) -> bool:
    """Tells line numbers from those of a list or a table: they have a strip to themselves, and count every line."""
    strip = around(stack)
    clearance = _MIN_NUMBER_CLEARANCE * stack[0].style.size
    in_strip = sum(word.left < strip.right + clearance and word.right > strip.left - clearance for word in words)
    if in_strip - len(stack) > _MAX_INTRUDER_SHARE * len(stack):
        return False
    level = [word for word in words if strip.top <= word.baseline <= strip.bottom and not word.text.isdecimal()]
    if sum(word.text[0].isalpha() for word in level) < _MIN_WORDY_SHARE * len(level):
        return False
    after = {round(word.baseline) for word in level if 0 <= word.left - strip.right < _REACH}
    before = {round(word.baseline) for word in level if 0 <= strip.left - word.right < _REACH}
    return len(after or before) <= _MAX_LINES_PER_COUNT * step * len(stack)
