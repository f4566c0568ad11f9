"""Text to fill test pages with, and views of what was read."""

_WORDS = "warden marsh sluice heron water level notebook reeds morning survey channel winter pool bank tide".split()  # noqa: SIM905


def prose(tag, count, words=7):
    """The lines of one paragraph. Each differs from the others, and holds `tag`."""
    lines = [
        " ".join([tag, *(_WORDS[(row + step * (1 + row // 15)) % 15] for step in range(words - 1))])
        for row in range(count)
    ]
    lines[0] = lines[0].capitalize()
    lines[-1] = " ".join(lines[-1].split()[:3]) + "."
    return lines


def texts(document, kind=None):
    return [document.text[block.start : block.end] for block in document.blocks if kind in (None, block.kind)]


def place_of(document, quote):
    start = document.text.index(quote)
    return document.locate(start, start + len(quote))
