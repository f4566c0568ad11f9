"""Scans made for tests, by drawing a PDF's pages as pictures."""

from io import BytesIO

import pypdfium2
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

DPI = 200
GREY_PAPER = 228


def scanned(pdf, *, turn=0, skew=0.0):
    """The same pages with no text layer, on grey paper, turned anticlockwise by degrees."""
    canvas = Canvas(BytesIO(), invariant=True)
    for page in pypdfium2.PdfDocument(pdf):
        image = page.render(scale=DPI / 72, grayscale=True).to_pil()
        image = image.rotate(skew, Image.Resampling.BICUBIC, fillcolor=255).rotate(turn, expand=True)
        size = [side * 72 / DPI for side in image.size]
        canvas.setPageSize(size)
        canvas.drawImage(ImageReader(image.point(lambda level: level * GREY_PAPER // 255)), 0, 0, *size)
        canvas.showPage()
    return canvas.getpdfdata()


def joined(*pdfs):
    whole, output = pypdfium2.PdfDocument.new(), BytesIO()
    for pdf in pdfs:
        whole.import_pages(pypdfium2.PdfDocument(pdf))
    whole.save(output)
    return output.getvalue()


def slips(*sentences):
    """A small page for each sentence, which OCR reads quickly."""
    canvas = Canvas(BytesIO(), pagesize=(360, 120), invariant=True)
    for sentence in sentences:
        canvas.setFont("Times-Roman", 12)
        canvas.drawString(30, 60, sentence)
        canvas.showPage()
    return canvas.getpdfdata()
