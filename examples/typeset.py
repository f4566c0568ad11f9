"""Typeset the sample papers in sources/ as PDFs: typeset.py [OUTPUT_FOLDER]."""

import sys
import tomllib
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

from reportlab.lib.enums import TA_CENTER, TA_JUSTIFY
from reportlab.lib.pagesizes import LETTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    BaseDocTemplate,
    Flowable,
    Frame,
    FrameBreak,
    KeepTogether,
    NextPageTemplate,
    PageTemplate,
    Paragraph,
    Spacer,
    Table,
)

HERE = Path(__file__).parent
WIDTH, HEIGHT = LETTER
MARGIN, GUTTER, HEADER_HEIGHT = 78, 22, 140
NOTICE = "This is an invented sample paper. Its authors, institutions, methods, data and results are not real."

BODY = ParagraphStyle("body", fontName="Times-Roman", fontSize=11, leading=14, alignment=TA_JUSTIFY, spaceAfter=7)
TITLE = ParagraphStyle("title", fontName="Times-Bold", fontSize=17, leading=21, alignment=TA_CENTER, spaceAfter=10)
CENTRED = ParagraphStyle("centred", BODY, alignment=TA_CENTER, spaceAfter=5)
SMALL = ParagraphStyle("small", CENTRED, fontName="Times-Italic", fontSize=9, leading=11)
HEADING = ParagraphStyle("heading", fontName="Times-Bold", fontSize=13, leading=16, spaceBefore=10, spaceAfter=6)
HEADING.keepWithNext = True
CAPTION = ParagraphStyle("caption", BODY, fontSize=10, leading=12, spaceBefore=6)
REFERENCE = ParagraphStyle("reference", BODY, fontSize=10, leading=12, leftIndent=16, firstLineIndent=-16, alignment=0)
TABLE_STYLE = [
    ("FONT", (0, 0), (-1, -1), "Times-Roman", 10),
    ("FONT", (0, 0), (-1, 0), "Times-Bold", 10),
    ("ALIGN", (1, 0), (-1, -1), "RIGHT"),
    ("LINEABOVE", (0, 0), (-1, 0), 0.8, "black"),
    ("LINEBELOW", (0, 0), (-1, 0), 0.4, "black"),
    ("LINEBELOW", (0, -1), (-1, -1), 0.8, "black"),
]

Paper = dict[str, Any]


def typeset(paper: Paper, target: Path) -> None:
    def draw_margins(canvas: Canvas, document: BaseDocTemplate) -> None:
        canvas.setFont("Times-Roman", 9)
        canvas.drawCentredString(WIDTH / 2, MARGIN / 2, str(document.page))

    top = HEIGHT - MARGIN
    header = frame(MARGIN, top - HEADER_HEIGHT, WIDTH - 2 * MARGIN, HEADER_HEIGHT)
    templates = [
        PageTemplate("first", [header, *columns(paper["columns"], top - HEADER_HEIGHT)], onPage=draw_margins),
        PageTemplate("later", columns(paper["columns"], top), onPage=draw_margins),
    ]
    document = BaseDocTemplate(
        str(target),
        pagesize=LETTER,
        pageTemplates=templates,
        title=paper["title"],
        author=", ".join(author["name"] for author in paper["authors"]),
        invariant=True,
    )
    document.build([NextPageTemplate("later"), *front_matter(paper), FrameBreak(), *body(paper)])


def frame(left: float, bottom: float, width: float, height: float) -> Frame:
    return Frame(left, bottom, width, height, leftPadding=0, rightPadding=0, topPadding=0, bottomPadding=0)


def columns(count: int, top: float) -> list[Frame]:
    width = (WIDTH - 2 * MARGIN - (count - 1) * GUTTER) / count
    return [frame(MARGIN + index * (width + GUTTER), MARGIN, width, top - MARGIN) for index in range(count)]


def front_matter(paper: Paper) -> list[Flowable]:
    places = list(dict.fromkeys(author["institution"] for author in paper["authors"]))
    names = (f"{escape(a['name'])}<super>{places.index(a['institution']) + 1}</super>" for a in paper["authors"])
    addresses = (f"<super>{number}</super>{escape(place)}" for number, place in enumerate(places, 1))
    return [
        Paragraph(escape(paper["title"]), TITLE),
        Paragraph(", ".join(names), CENTRED),
        Paragraph(", ".join(addresses), CENTRED),
        Paragraph(escape(f"{paper['venue']}, {paper['year']}"), SMALL),
        Paragraph(NOTICE, SMALL),
    ]


def body(paper: Paper) -> list[Flowable]:
    story = [Paragraph("Abstract", HEADING), *paragraphs(paper["abstract"])]
    for number, section in enumerate(paper["sections"], 1):
        story += [Paragraph(escape(f"{number} {section['heading']}"), HEADING), *paragraphs(section["text"])]
        if "table" in section:
            table = Table(section["table"], style=TABLE_STYLE)
            story.append(KeepTogether([Paragraph(escape(section["caption"]), CAPTION), table, Spacer(0, 12)]))
    story.append(Paragraph("References", HEADING))
    return story + [Paragraph(escape(f"[{n}] {entry}"), REFERENCE) for n, entry in enumerate(paper["references"], 1)]


def paragraphs(text: str) -> list[Flowable]:
    return [Paragraph(escape(paragraph), BODY) for paragraph in text.strip().split("\n\n")]


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for source in sorted((HERE / "sources").glob("*.toml")):
        typeset(tomllib.loads(source.read_text(encoding="utf-8")), folder / f"{source.stem}.pdf")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else HERE / "papers")
