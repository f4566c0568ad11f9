"""From words to fragments, which never cross a gutter, and from the fragments of one column to rows."""

import re
from operator import attrgetter

from citeloom_parser.characters import is_unspaced
from citeloom_parser.pdf.model import CELL_GAP, Row, Word
from citeloom_parser.pdf.words import MAX_SCRIPT_SHIFT, mark_script

# In ems. A subscript steps back to stand under a superscript.
_MAX_STEP_BACK = 1.5
_MIN_PROSE_CHARS = 24
_MIN_PROSE_LETTER_SHARE = 0.6
_LETTERS = re.compile(r"[^\W\d_]+")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u06ff]")


def build_fragments(words: list[Word]) -> list[Row]:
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
    return [Row(group) for group in groups]


def merge_into_rows(fragments: list[Row]) -> list[Row]:
    groups: list[list[Row]] = []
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


def is_prose(row: Row) -> bool:
    """Whether a row is long and wordy enough to be a line of running text."""
    weight = 2 if is_unspaced(row.text[len(row.text) // 2]) else 1
    if weight * len(row.text) < _MIN_PROSE_CHARS:
        return False
    return sum(map(len, _LETTERS.findall(row.text))) >= _MIN_PROSE_LETTER_SHARE * len(row.text)


def _share_a_line(upper: Row, lower: Row) -> bool:
    small, large = sorted((upper.style.size, lower.style.size))
    # A large initial stands beside several lines, so it must not draw them together.
    return lower.baseline - upper.baseline <= min(MAX_SCRIPT_SHIFT * large * 0.8, small)


def _join(fragments: list[Row]) -> Row:
    # Some files make bold type by printing the same words twice.
    distinct = {(fragment.text, round(fragment.left / 2)): fragment for fragment in fragments}.values()
    ordered = sorted(distinct, key=attrgetter("left"))
    if 2 * sum(bool(_RIGHT_TO_LEFT.match(fragment.text)) for fragment in ordered) > len(ordered):
        ordered.reverse()
    return Row([word for fragment in ordered for word in fragment.words])


def _mark_loose_scripts(row: Row) -> None:
    """A mark that a space parts from its word is a word of its own, and is raised only against the row."""
    for word in row.words:
        if word.baseline != row.baseline and not word.raised and not word.lowered:
            mark_script(word, (0, len(word.text)), word, row.baseline, row.style.size)
