"""From words to fragments, which never cross a gutter, and from the fragments of one column to rows."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from operator import attrgetter

from citeloom_domain.grouping import runs
from citeloom_parser.characters import is_unspaced
from citeloom_parser.pdf.model import CELL_GAP, TextRow, Word
from citeloom_parser.pdf.words import MAX_SCRIPT_SHIFT, mark_script

# In ems. A subscript steps back to stand under a superscript.
_MAX_STEP_BACK = 1.5
_MAX_STRETCH = 5.0
_STRETCH_TOLERANCE = 0.1
_MAX_STRETCHED_WORDS = 30
_MIN_PROSE_CHARS = 24
_MIN_PROSE_LETTER_SHARE = 0.6
_LETTERS = re.compile(r"[^\W\d_]+")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u06ff]")


def build_fragments(words: list[Word]) -> list[TextRow]:
    """Words that were drawn one after another, close together and on one baseline."""
    groups: list[list[Word]] = []
    size = baseline = right = 0.0
    for word in words:
        em = max(size, word.style.size)
        level = abs(word.baseline - baseline) <= MAX_SCRIPT_SHIFT * em
        if groups and level and -_MAX_STEP_BACK * em <= word.left - right <= CELL_GAP * em:
            groups[-1].append(word)
            right = max(right, word.right)
        else:
            groups.append([word])
            size, right = 0.0, word.right
        if word.style.size >= size:
            size, baseline = word.style.size, word.baseline
    return [TextRow(group) for group in _rejoin_stretched(groups)]


def _rejoin_stretched(groups: list[list[Word]]) -> Iterator[list[Word]]:
    """Justifying a narrow column can part every word of a line. Unlike those of a table, the gaps are all equal."""
    start = 0
    while start < len(groups):
        line = list(groups[start])
        end = start + 1
        while end < len(groups) and len(groups[end]) == len(groups[start]) == 1 and _keeps_step(line, groups[end][0]):
            line += groups[end]
            end += 1
        if end > start + 1 and is_stretched(line):
            yield line
            start = end
        else:
            yield groups[start]
            start += 1


def _keeps_step(line: list[Word], word: Word) -> bool:
    gap, em = word.left - line[-1].right, word.style.size
    if word.baseline != line[0].baseline or not 0 < gap < _MAX_STRETCH * em or len(line) >= _MAX_STRETCHED_WORDS:
        return False
    return len(line) == 1 or abs(gap - (line[1].left - line[0].right)) < _STRETCH_TOLERANCE * em


def is_stretched(words: list[Word]) -> bool:
    """Whether these are the words of a sentence, spread out evenly."""
    gaps = [after.left - before.right for before, after in pairwise(words)]
    if len(gaps) < 2 or max(gaps) - min(gaps) > 2 * _STRETCH_TOLERANCE * words[0].style.size:
        return False
    return has_sentence_case(words)


def has_sentence_case(words: list[Word]) -> bool:
    """Table headers and values are capitalised or numeric, and have no commas."""
    return 3 * sum(word.text[0].islower() or word.text[-1] in ",." for word in words) >= len(words)


def merge_into_rows(fragments: list[TextRow]) -> list[TextRow]:
    groups: list[list[TextRow]] = []
    leader = None
    for fragment in sorted(fragments, key=attrgetter("baseline")):
        if leader and _share_a_line(leader, fragment):
            groups[-1].append(fragment)
            leader = max(leader, fragment, key=lambda part: (part.style.size, part.width))
        else:
            groups.append([fragment])
            leader = fragment
    rows = [group[0] if len(group) == 1 else _join(group) for group in groups]
    for row in rows:
        _mark_loose_scripts(row)
    return rows


def group_by_baseline(fragments: Iterable[TextRow]) -> list[list[TextRow]]:
    """The fragments that stand level with each other, from the top down."""
    ordered = sorted(fragments, key=attrgetter("baseline"))
    return runs(ordered, lambda line, part: part.baseline - line[0].baseline < part.style.size / 2)


def is_prose(row: TextRow) -> bool:
    """Whether a row is long and wordy enough to be a line of running text."""
    weight = 2 if is_unspaced(row.text[len(row.text) // 2]) else 1
    if weight * len(row.text) < _MIN_PROSE_CHARS:
        return False
    return sum(map(len, _LETTERS.findall(row.text))) >= _MIN_PROSE_LETTER_SHARE * len(row.text)


def _share_a_line(upper: TextRow, lower: TextRow) -> bool:
    small, large = sorted((upper.style.size, lower.style.size))
    # A large initial stands beside several lines, so it must not draw them together.
    return lower.baseline - upper.baseline <= min(large / 2, small)


def _join(fragments: list[TextRow]) -> TextRow:
    # Some files make bold type by printing the same words twice.
    distinct = {(fragment.text, round(fragment.left / 2)): fragment for fragment in fragments}.values()
    ordered = sorted(distinct, key=attrgetter("left"))
    if 2 * sum(bool(_RIGHT_TO_LEFT.match(fragment.text)) for fragment in ordered) > len(ordered):
        ordered.reverse()
    return TextRow([word for fragment in ordered for word in fragment.words])


def _mark_loose_scripts(row: TextRow) -> None:
    """A superscript or subscript after a space is a word of its own, so it is detected against the row's baseline."""
    for word in row.words:
        if word.baseline != row.baseline and not word.raised and not word.lowered:
            mark_script(word, (0, len(word.text)), word, row.baseline, row.style.size)
