"""Invented papers with a byline and a reference list."""

from tests.support.pdfs import Sheet

FILLER = [
    "The wardens of the marsh keep notebooks in which the water level and the",
    "birds of each morning are set down, and we read them all in the course of",
    "one long winter beside the sluice.",
]


def marked(sheet, x, y, parts, font="Times-Roman", size=10):
    """Draw a line in which each part that starts with ^ is raised."""
    for part in parts:
        if part.startswith("^"):
            x = sheet.text(x, y - 0.36 * size, part[1:], font, 0.7 * size)
        else:
            x = sheet.text(x, y, part, font, size)
    return x


def titled(title):
    sheet = Sheet()
    sheet.text(72, 80, title, "Times-Bold", 17)
    return sheet


def with_abstract(sheet, y=200):
    sheet.text(72, y, "Abstract", "Times-Bold", 12)
    return sheet.lines(72, y + 20, FILLER)


def hanging(sheet, x, y, entries):
    """Draw entries, each a list of lines, with no space between them. Returns the y below the last."""
    for entry in entries:
        for index, line in enumerate(entry):
            sheet.text(x + (12 if index else 0), y, line)
            y += 12
    return y


def citing_pdf(title, authors="Ilse Marrow and Tobin Reed", entries=(), imprint=None):
    """A paper that cites each of its entries, which are lists of lines, by number."""
    sheet = titled(title)
    sheet.text(72, 110, authors, size=12)
    sheet.text(72, 126, "Withy Cross College", "Times-Italic")
    if imprint:
        sheet.text(72, 750, imprint, size=8)
    with_abstract(sheet).text(72, 290, "1 Introduction", "Times-Bold", 12)
    numbers = range(1, len(entries) + 1)
    sheet.lines(72, 310, [f"Earlier wardens counted the birds of pool {n} by hand [{n}]." for n in numbers] or FILLER)
    if entries:
        sheet.text(72, 420, "References", "Times-Bold", 12)
        hanging(sheet, 72, 440, [[f"[{n}] {first}", *rest] for n, (first, *rest) in enumerate(entries, 1)])
    return sheet.pdf()
