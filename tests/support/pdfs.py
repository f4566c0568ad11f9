"""PDFs made for tests. The same arguments always give the same bytes."""

from io import BytesIO
from pathlib import Path
from xml.sax.saxutils import escape

import reportlab
from PIL import Image, ImageDraw
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph, SimpleDocTemplate

WIDTH, HEIGHT = 612, 792
LEADING = 12

pdfmetrics.registerFont(TTFont("Vera", str(Path(reportlab.__file__).parent / "fonts" / "Vera.ttf")))


def simple_pdf(title: str, paragraphs: list[str], year: int | None = None) -> bytes:
    """A one-column paper that flows over as many pages as it needs."""
    body = ParagraphStyle("body", fontName="Times-Roman", fontSize=11, leading=14, spaceAfter=10)
    large = ParagraphStyle("title", fontName="Times-Bold", fontSize=18, leading=22, spaceAfter=16)
    story = [Paragraph(escape(title), large)]
    if year is not None:
        story.append(Paragraph(f"Published in {year}.", body))
    story += [Paragraph(escape(paragraph), body) for paragraph in paragraphs]
    output = BytesIO()
    SimpleDocTemplate(output, pagesize=(WIDTH, HEIGHT), invariant=True, title=title).build(story)
    return output.getvalue()


class Sheet:
    """Pages drawn line by line, with y counted from the top."""

    def __init__(self, **options):
        self.canvas = Canvas(BytesIO(), pagesize=(WIDTH, HEIGHT), invariant=True, **options)

    def text(self, x, y, text, font="Times-Roman", size=10):
        """Draw text, and return the x at which it ends."""
        self.canvas.setFont(font, size)
        self.canvas.drawString(x, HEIGHT - y, text)
        return x + pdfmetrics.stringWidth(text, font, size)

    def lines(self, x, y, lines, width=None, font="Times-Roman", size=10):
        """Draw lines one below another. With a width, those that end in no full stop are justified to it."""
        for index, line in enumerate(lines):
            slack = width - pdfmetrics.stringWidth(line, font, size) if width and not line.endswith(".") else 0
            self.canvas.setFont(font, size)
            self.canvas.drawString(x, HEIGHT - y - index * LEADING, line, wordSpace=slack / max(line.count(" "), 1))
        return self

    def scan(self):
        image = Image.new("L", (WIDTH, HEIGHT), 255)
        ImageDraw.Draw(image).text((72, 72), "Words that exist only as pixels")
        self.canvas.drawImage(ImageReader(image), 0, 0, WIDTH, HEIGHT)
        return self

    def next_page(self):
        self.canvas.showPage()
        return self

    def pdf(self):
        return self.canvas.getpdfdata()


HELVETICA = "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica %s >>"
UNMAPPED_CID_FONT = (
    "<< /Type /Font /Subtype /Type0 /BaseFont /ABCDEF+Subset /Encoding /Identity-H /DescendantFonts [<< /Type /Font"
    " /Subtype /CIDFontType2 /BaseFont /ABCDEF+Subset /DW 500 /CIDToGIDMap /Identity"
    " /CIDSystemInfo << /Registry (Adobe) /Ordering (Identity) /Supplement 0 >> >>] >>"
)


def raw_pdf(pages, to_unicode=None):
    """A PDF from content streams, for fonts that no typesetter would write.

    /F1 is Helvetica, /F2 is Helvetica with the map `to_unicode` (code to UTF-16 in hex), and /F3 has no map.
    """
    pairs = [f"<{ord(code):02X}> <{target}>" for code, target in (to_unicode or {}).items()]
    cmap = f"begincmap 1 begincodespacerange <00> <FF> endcodespacerange {len(pairs)} beginbfchar "
    fonts = f"/F1 {HELVETICA % ''} /F2 {HELVETICA % '/ToUnicode 3 0 R'} /F3 {UNMAPPED_CID_FONT}"
    kids = " ".join(f"{4 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Count {len(pages)} /Kids [{kids}] /MediaBox [0 0 {WIDTH} {HEIGHT}] >>",
        _stream(f"{cmap}{' '.join(pairs)} endbfchar endcmap"),
    ]
    for content in pages:
        page = f"<< /Type /Page /Parent 2 0 R /Resources << /Font << {fonts} >> >> /Contents {len(objects) + 2} 0 R >>"
        objects += [page, _stream(content)]
    body, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, item in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{item}\nendobj\n"
    trailer = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R >>\nstartxref\n{len(body)}\n%%EOF\n"
    return (body + table + trailer).encode("latin-1")


def _stream(content):
    return f"<< /Length {len(content)} >>\nstream\n{content}\nendstream"
