"""The reference segmenter: cuts a list's lines into entries by labels, else by indents, else by spacing and wording."""

import re
from dataclasses import dataclass
from itertools import pairwise

from citeloom_parser.paper.references.authors import read_people
from citeloom_parser.paper.references.lines import TextLine, roles_by_indent

_BULLET = r"(?:[-*+•] +)?"
# A number that is set as a superscript has no space or stop after it.
NUMBER_LABEL = re.compile(
    rf"{_BULLET}(?:\[\^? ?(?P<square>\d{{1,4}}) ?\]:?|\((?P<round>\d{{1,3}})\)|(?P<stop>\d{{1,4}}) ?[.)](?!\d)"
    r"|(?P<bare>\d{1,3})(?= ?[^\W\d]))(?![,.;])\s*"
)
_TAG_LABEL = re.compile(rf"{_BULLET}\[([^\[\]]{{2,60}})\]\s*(?=[^\W\d])")
_BULLET_LABEL = re.compile(r"[-*+•] +")
_FINISHED = re.compile(r"[.)\]\d/]$")
_YEAR_NEXT = re.compile(r"[.,]? \(?\d{4}[a-z]?[.)]+ \w")
# In line heights.
_MAX_LEADING = 0.6
# How many labels in a row may have been lost to the layout.
_MAX_LOST_LABELS = 5
_USUAL_MAX_LINES = 12
_MAX_LINES_PER_ENTRY = 80


@dataclass
class RawReference:
    lines: list[TextLine]
    label: str | None = None
    # How many characters of the first line the label takes.
    label_length: int = 0


def segment_references(lines: list[TextLine], floats: set[int]) -> list[RawReference]:
    """`floats` are blocks that the layout took for tables or the like. Their lines count only if they fit an entry."""
    first = next((line for line in lines if line.block not in floats or NUMBER_LABEL.match(line.text)), None)
    if first is None:
        return []
    if numbered := _by_numbers(lines, floats):
        return numbered
    if _TAG_LABEL.match(first.text):
        return _by_pattern([line for line in lines if line.block not in floats], _TAG_LABEL)
    if _BULLET_LABEL.match(first.text):
        return _by_pattern(lines, _BULLET_LABEL)
    lines = lines[lines.index(first) :]
    return _by_indents(lines, floats) or _by_wording([line for line in lines if line.block not in floats])


def _by_numbers(lines: list[TextLine], floats: set[int]) -> list[RawReference]:
    labels = _label_sequence(lines, floats)
    entries: list[RawReference] = []
    for (index, label), (end, following) in zip(labels, [*labels[1:], (len(lines), None)], strict=False):
        is_open_ended = following is None or end - index > _USUAL_MAX_LINES * (_number(following) - _number(label))
        own = _own_lines(lines[index : min(end, index + _MAX_LINES_PER_ENTRY)], floats, is_open_ended=is_open_ended)
        entry = RawReference(own, str(_number(label)), label.end())
        lost = _number(following) - _number(label) - 1 if following else 0
        entries += _recover_lost(entry, lost) if lost else [entry]
    return entries


def _number(label: re.Match[str]) -> int:
    return int(label[label.lastgroup or 0])


def _label_sequence(lines: list[TextLine], floats: set[int]) -> list[tuple[int, re.Match[str]]]:
    """The labels that count upwards in one form. A page or volume that starts a line does not fit the count."""
    found = [(index, label) for index, line in enumerate(lines) if (label := NUMBER_LABEL.match(line.text))]
    opening = next((index for index, line in enumerate(lines) if line.block not in floats), len(lines))
    # A list may follow a line of introduction, or go on from the numbers of an earlier one.
    start = next((at for at, (index, label) in enumerate(found) if _opens_list(label, index - opening)), None)
    if start is None:
        return []
    found = [(index, label) for index, label in found[start:] if label.lastgroup == found[start][1].lastgroup]
    numbers = [_number(label) for _, label in found]
    chosen = [0]
    for at in range(1, len(found)):
        expected = numbers[chosen[-1]] + 1
        skips = 0 < numbers[at] - expected <= _MAX_LOST_LABELS and expected not in numbers[at : at + _MAX_LOST_LABELS]
        if numbers[at] == expected or skips:
            chosen.append(at)
    return [found[at] for at in chosen]


def _opens_list(label: re.Match[str], lines_before: int) -> bool:
    if lines_before < 0:
        return _number(label) == 1 and label.lastgroup == "square"
    return lines_before == 0 or (lines_before <= 2 and _number(label) == 1)


def _own_lines(lines: list[TextLine], floats: set[int], *, is_open_ended: bool) -> list[TextLine]:
    """Where no label follows soon, the entry ends with its block unless it is plainly unfinished."""
    own = lines[:1]
    for line in lines[1:]:
        if line.block != own[-1].block:
            if line.block in floats and not (_lies_under(own[-1], line) or _runs_on(own[-1], line)):
                continue
            hangs = _lies_under(own[-1], line) and line.box and own[0].box and line.box[0] > own[0].box[0] + 1
            if is_open_ended and _FINISHED.search(own[-1].text) and not hangs:
                break
        own.append(line)
    return own


def _runs_on(before: TextLine, line: TextLine) -> bool:
    return not before.text.endswith(".") and line.text[0].islower()


def _lies_under(above: TextLine, line: TextLine) -> bool:
    if not (above.box and line.box and above.page == line.page):
        return False
    height = above.box[3] - above.box[1]
    return abs(line.box[1] - above.box[3]) < _MAX_LEADING * height and line.box[0] < above.box[2]


def _recover_lost(entry: RawReference, lost: int) -> list[RawReference]:
    """Splits an entry that contains others, if the wording shows exactly as many as the numbering skips."""
    lines = entry.lines
    starts = [at for at in range(2, len(lines)) if _reads_as_start(lines[at - 1], lines[at])]
    if len(starts) != lost:
        return [entry]
    first = int(entry.label or 0)
    rest = [RawReference(lines[a:b], str(first + n)) for n, (a, b) in enumerate(pairwise([*starts, len(lines)]), 1)]
    return [RawReference(lines[: starts[0]], entry.label, entry.label_length), *rest]


def _by_pattern(lines: list[TextLine], pattern: re.Pattern[str]) -> list[RawReference]:
    entries: list[RawReference] = []
    for line in lines:
        if label := pattern.match(line.text):
            entries.append(RawReference([line], label[1] if pattern.groups else None, label.end()))
        elif entries and not (line.opens_block and _is_closed(entries[-1].lines[-1], line)):
            entries[-1].lines.append(line)
    return entries


def _is_closed(last: TextLine, line: TextLine) -> bool:
    return bool(_FINISHED.search(last.text)) and not _lies_under(last, line)


def _by_indents(lines: list[TextLine], floats: set[int]) -> list[RawReference]:
    entries: list[RawReference] = []
    for line, role in zip(lines, roles_by_indent(lines) or (), strict=False):
        last = entries[-1].lines[-1] if entries else None
        if line.block in floats and not (
            role and last and (_lies_under(last, line) or _runs_on(last, line) or read_people(line.text).names)
        ):
            continue
        if last is None or role == "first" or (role is None and line.opens_block and _is_closed(last, line)):
            entries.append(RawReference([line]))
        else:
            entries[-1].lines.append(line)
    return entries


def _by_wording(lines: list[TextLine]) -> list[RawReference]:
    entries = [RawReference([line]) for line in lines[:1]]
    dated = False
    for before, line in pairwise(lines):
        dated = dated or any(map(str.isdigit, before.text))
        is_set_apart = line.opens_block and (not line.box or _FINISHED.search(before.text))
        if is_set_apart or (dated and _reads_as_start(before, line)):
            entries.append(RawReference([line]))
            dated = False
        else:
            entries[-1].lines.append(line)
    return entries


def _reads_as_start(before: TextLine, line: TextLine) -> bool:
    """Whether names follow a finished line. One full name is not enough, since it could be a publisher or journal."""
    if not _FINISHED.search(before.text):
        return False
    names, end = read_people(line.text, "family first")
    return len(names) > 1 or (bool(names) and ("." in names[0] or bool(_YEAR_NEXT.match(line.text, end))))
