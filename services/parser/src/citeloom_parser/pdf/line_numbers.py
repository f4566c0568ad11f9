"""Removing the line numbers that review manuscripts print in their margins."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from citeloom_domain.grouping import runs
from citeloom_parser.pdf.model import Word, around

_MIN_NUMBERS = 5
_MAX_DIGITS = 5
_STEPS = (1, 2, 5, 10)
_MIN_REGULAR_SHARE = 0.75
# In ems. A number that is only a word space away from its line is a part of it.
_MIN_CLEARANCE = 0.45
# A running head or a wide table may reach into the margin.
_MAX_INTRUDER_SHARE = 0.15
# In points: how far from the numbers to look for the lines that they count.
_REACH = 90
_MAX_LINES_PER_COUNT = 1.4
_MIN_WORDY_SHARE = 0.5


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
    clearance = _MIN_CLEARANCE * stack[0].style.size
    in_strip = sum(word.left < strip.right + clearance and word.right > strip.left - clearance for word in words)
    if in_strip - len(stack) > _MAX_INTRUDER_SHARE * len(stack):
        return False
    level = [word for word in words if strip.top <= word.baseline <= strip.bottom and not word.text.isdecimal()]
    if sum(word.text[0].isalpha() for word in level) < _MIN_WORDY_SHARE * len(level):
        return False
    after = {round(word.baseline) for word in level if 0 <= word.left - strip.right < _REACH}
    before = {round(word.baseline) for word in level if 0 <= strip.left - word.right < _REACH}
    return len(after or before) <= _MAX_LINES_PER_COUNT * step * len(stack)
