"""Putting a list's lines back in the order of the page. Long addresses stretch a line until it looks like a table."""

from citeloom_parser.paper.references.lines import TextLine

# In points: lines that start further apart than this are in different columns.
_COLUMN_REACH = 45
_LEVEL_TOLERANCE = 2
_LINES_COMPARED = 12


def in_page_order(lines: list[TextLine], floats: set[int]) -> list[TextLine]:
    ordered: list[TextLine] = []
    for line in lines:
        recent = ordered[-_LINES_COMPARED:]
        before = next((at for at, other in enumerate(recent) if _is_rest_of(line, other, recent)), None)
        if before is not None:
            ordered.insert(len(ordered) - len(recent) + before + 1, line._replace(opens_block=False))
            continue
        position = len(ordered)
        while line.block in floats and position and _is_above(line, ordered[position - 1]):
            position -= 1
        ordered.insert(position, line)
    return ordered


def _is_rest_of(line: TextLine, other: TextLine, neighbours: list[TextLine]) -> bool:
    """Whether the two are halves of one line. A gap between columns has no line that runs across it."""
    if not (line.box and other.box and abs(line.box[1] - other.box[1]) < _LEVEL_TOLERANCE):
        return False
    left, right = other.box[2], line.box[0]
    across = (each.box for each in neighbours if each.box and each.page == line.page == other.page)
    return left <= right and any(box[0] < left and right < box[2] for box in across)


def _is_above(line: TextLine, other: TextLine) -> bool:
    if not (line.box and other.box and line.page == other.page):
        return False
    return abs(line.box[0] - other.box[0]) < _COLUMN_REACH and line.box[1] < other.box[1]
