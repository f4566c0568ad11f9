"""Warnings about particular pages."""

from citeloom_domain.parsed import Notice, ParsedDocument

NEEDS_OCR = "needs_ocr"
_MAX_PAGES_NAMED = 12


def page_notice(code: str, message: str, pages: list[int], *, partial: bool = True) -> list[Notice]:
    """A notice whose message names the pages in place of {pages}, or none if there are no pages."""
    if not pages:
        return []
    named = ", ".join(map(str, pages[:_MAX_PAGES_NAMED]))
    more = f" and {len(pages) - _MAX_PAGES_NAMED} more" if len(pages) > _MAX_PAGES_NAMED else ""
    where = f"page{'s' * (len(pages) > 1)} {named}{more}"
    return [Notice(code=code, message=message.replace("{pages}", where), pages=pages, partial=partial)]


def needs_ocr(document: ParsedDocument) -> bool:
    return any(notice.code == NEEDS_OCR for notice in document.warnings)


def explain_missing_ocr(document: ParsedDocument, reason: str) -> None:
    for notice in document.warnings:
        if notice.code == NEEDS_OCR:
            notice.message += f" {' '.join(reason.splitlines())} Then retry."
