"""The one place that imports unstructured, set up so that it never uses the network."""

import os
from functools import cache
from typing import IO

# unstructured sends telemetry on import unless these are set first.
os.environ["DO_NOT_TRACK"] = "1"
os.environ["UNSTRUCTURED_DISABLE_NOTICE"] = "1"

import spacy
from spacy.language import Language
from unstructured.documents.elements import Element
from unstructured.nlp import tokenize
from unstructured.partition.docx import partition_docx
from unstructured.partition.html import partition_html
from unstructured.partition.pptx import partition_pptx

from citeloom_parser.text import marks
from citeloom_parser.text.assembly import DraftBlock

__all__ = ["Element", "drafts_of", "html_elements", "slide_elements", "word_elements"]

_SKIP_LANGUAGE_DETECTION = [""]


@cache
def _tokenizer() -> Language:
    language = spacy.blank("en")
    language.add_pipe("sentencizer")
    return language


# unstructured would download an English model, to guess from a paragraph's verbs whether it is narrative.
# We go by the file's own markup and never use that guess, so a bare tokenizer does, and is much faster.
tokenize._get_nlp = _tokenizer


def word_elements(file: IO[bytes]) -> list[Element]:
    return partition_docx(file=file, include_page_breaks=False, languages=_SKIP_LANGUAGE_DETECTION)


def slide_elements(file: IO[bytes]) -> list[Element]:
    return partition_pptx(
        file=file, include_page_breaks=False, include_slide_notes=True, languages=_SKIP_LANGUAGE_DETECTION
    )


def html_elements(source: str) -> list[Element]:
    return partition_html(text=source, languages=_SKIP_LANGUAGE_DETECTION)


def drafts_of(element: Element, tables: dict[str, list[DraftBlock]], *, is_heading: bool) -> list[DraftBlock]:
    """`tables` holds those that were taken out of the file, by the text that was left in their place."""
    if element.text.strip() in tables:
        return tables[element.text.strip()]
    text = element.text if element.category == "CodeSnippet" else marks.single_spaced(element.text)
    if marks.CAPTION in text:
        return [DraftBlock("caption", text)]
    if marks.NOTE in text:
        return [DraftBlock("footnote", text)]
    if is_heading:
        level = (element.metadata.category_depth or 0) + 1 if element.category == "Title" else 0
        return [DraftBlock("heading", text.replace("\n", " "), level=level)]
    return [DraftBlock("figure" if element.category == "Image" else "paragraph", text)]
