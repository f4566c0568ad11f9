"""Rewriting a Word document as plain paragraphs and runs, which are all that unstructured reads.

It would otherwise lose tracked insertions, content controls, fields, text boxes, formulas and footnotes.
"""

from collections.abc import Iterator
from typing import Any

from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import qn
from lxml import etree

from citeloom_parser.text import marks

# python-docx gives each kind of XML element a class of its own, and their methods no types.
Xml = Any

_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_DROPPED = (_FALLBACK, *map(qn, ("w:del", "w:moveFrom", "w:sdtPr", "w:sdtEndPr", "w:lastRenderedPageBreak")))
_WRAPPERS = tuple(map(qn, ("w:ins", "w:moveTo", "w:sdt", "w:sdtContent", "w:smartTag", "w:fldSimple", "w:customXml")))
_NOTES = {"footnote": RELATIONSHIP_TYPE.FOOTNOTES, "endnote": RELATIONSHIP_TYPE.ENDNOTES}
_SCRIPTS = {"superscript": marks.RAISE, "subscript": marks.LOWER}
_IS_ON = "[not(@w:val='0' or @w:val='false')]"
# Level 9 is body text.
_OUTLINED = "w:pPr/w:outlineLvl[@w:val < 9]"


def rewrite(document: Document) -> None:
    body: Xml = document.element.body
    for kind in _NOTES:
        _append_notes(document, body, kind)
    etree.strip_elements(body, *_DROPPED, with_tail=False)
    etree.strip_tags(body, *_WRAPPERS)
    for hidden in body.xpath(f".//w:r[w:rPr/w:vanish{_IS_ON}]"):
        hidden.getparent().remove(hidden)
    _lift_text_boxes(body)
    for formula in body.xpath(".//w:p/m:oMath | .//w:p/m:oMathPara"):
        formula.getparent().replace(formula, _run("".join(part.text or "" for part in formula.iter(qn("m:t")))))
    _mark_scripts(body)
    _mark_paragraphs(body, _heading_styles(document))


def _append_notes(document: Document, body: Xml, kind: str) -> None:
    """Each note goes to the end of the body, and its number to where it is called."""
    notes = dict(_notes(document, kind))
    for number, call in enumerate(body.xpath(f".//w:r[not(ancestor::w:del)]/w:{kind}Reference"), 1):
        label = f"{marks.RAISE}{number}{marks.END}"
        call.getparent().addnext(_run(label))
        for paragraph in notes.pop(call.get(qn("w:id")), []):
            paragraph.insert(int(paragraph.pPr is not None), _run(marks.NOTE + label))
            body.insert_element_before(paragraph, "w:sectPr")
            label = ""


def _notes(document: Document, kind: str) -> Iterator[tuple[str, list[Xml]]]:
    for link in document.part.rels.values():
        if link.reltype == _NOTES[kind] and not link.is_external:
            for note in parse_xml(link.target_part.blob):
                yield note.get(qn("w:id"), ""), list(note.iter(qn("w:p")))


def _lift_text_boxes(body: Xml) -> None:
    for box in reversed(body.xpath(".//w:p//w:txbxContent")):
        anchor = next(box.iterancestors(qn("w:p")))
        for block in reversed(list(box)):
            anchor.addnext(block)


def _mark_scripts(body: Xml) -> None:
    for setting in body.xpath(".//w:r/w:rPr/w:vertAlign"):
        if opening := _SCRIPTS.get(setting.get(qn("w:val"))):
            for text in setting.getparent().getparent().findall(qn("w:t")):
                text.text = f"{opening}{text.text or ''}{marks.END}"


def _mark_paragraphs(body: Xml, heading_styles: set[str]) -> None:
    for paragraph in body.xpath(".//w:p[.//w:t]"):
        words = [run for run in paragraph.xpath("w:r | w:hyperlink/w:r") if run.text.strip()]
        bold = words and all(run.xpath(f"w:rPr/w:b{_IS_ON} | w:rPr/w:vertAlign") for run in words)
        heading = paragraph.style in heading_styles or paragraph.xpath(_OUTLINED)
        in_header = paragraph.xpath(f"../../w:trPr/w:tblHeader{_IS_ON}")
        if found := marks.BOLD * bool(bold) + marks.HEADING * bool(heading) + marks.HEADER_CELL * bool(in_header):
            paragraph.append(_run(found))


def _heading_styles(document: Document) -> set[str]:
    """Publishers' templates have heading styles of their own, which show only by their place in the outline."""
    styles: Xml = document.styles.element
    own = set(styles.xpath(f"w:style[{_OUTLINED}]/@w:styleId"))
    heirs = styles.xpath("w:style[w:basedOn and not(w:pPr/w:outlineLvl)]")
    return own | {style.styleId for style in heirs if style.basedOn_val in own}


def _run(text: str) -> Xml:
    run: Xml = OxmlElement("w:r")
    run.text = text
    return run
