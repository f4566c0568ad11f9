"""Word and PowerPoint files made for tests."""

from io import BytesIO

import docx
import pptx
from pptx.util import Pt

TITLE_AND_CONTENT = 1
# Two header rows, in which "Method" spans rows and "FenBench" spans columns.
SCORES = [["Method", "FenBench", ""], ["", "EM", "F1"], ["Quillnet", "61.2", "70.4"], ["Sedgenet", "", "68.9"]]


def saved(file):
    output = BytesIO()
    file.save(output)
    return output.getvalue()


def word_file(title, *paragraphs):
    document = docx.Document()
    document.add_heading(title, 0)
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    return document


def deck(*slides):
    """Each slide is a heading and its text."""
    presentation = pptx.Presentation()
    for heading, text in slides:
        slide = presentation.slides.add_slide(presentation.slide_layouts[TITLE_AND_CONTENT])
        slide.shapes.title.text, slide.placeholders[1].text = heading, text
    return presentation


def add_scores(target):
    """Add the table of scores to a Word document or a slide."""
    if hasattr(target, "shapes"):
        table = target.shapes.add_table(4, 3, Pt(50), Pt(300), Pt(400), Pt(120)).table
    else:
        table = target.add_table(4, 3)
    table.cell(0, 0).merge(table.cell(1, 0))
    table.cell(0, 1).merge(table.cell(0, 2))
    for row, texts in enumerate(SCORES):
        for column, text in enumerate(texts):
            if text:
                table.cell(row, column).text = text
    return table
