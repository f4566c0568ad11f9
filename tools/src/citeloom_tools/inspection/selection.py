"""The pages that a user asks for, as in 1,4-6."""

import re
from collections.abc import Sequence
from typing import Any

import typer

from citeloom_domain.parsed import Block, Passage
from citeloom_tools.inspection.report import Report

_RANGE = re.compile(r"(\d{1,9})(?:\s*([-–])\s*(\d{1,9})?)?")


def choose_pages(wanted: str | None, page_count: int) -> list[int]:
    if wanted is None:
        return list(range(1, page_count + 1))
    return sorted({page for part in wanted.split(",") for page in _pages(part.strip(), page_count)})


def data_on_pages(report: Report) -> dict[str, Any]:
    """The document as JSON with named fields. The text, sections and references stay whole: others index them."""
    document = report.document

    def shown(stretches: Sequence[Block | Passage]) -> list[dict[str, Any]]:
        return [
            {
                "page": document.locate(each.start, each.end).page,
                **each._asdict(),
                "text": document.text[each.start : each.end],
            }
            for each in stretches
            if report.shows((each.start, each.end))
        ]

    return document.model_dump(mode="json") | {
        "lines": [line._asdict() for line in document.lines if line.page in report.pages],
        "blocks": shown(document.blocks),
        "passages": shown(document.passages),
        "citations": [each.model_dump() for each in document.citations if report.shows((each.start, each.end))],
        "tables": [
            table.model_dump(mode="json") | {"cells": [cell._asdict() for cell in table.cells]}
            for table in document.tables
            if table.page in report.pages
        ],
    }


def _pages(part: str, page_count: int) -> range:
    match = _RANGE.fullmatch(part)
    if match is None:
        raise typer.BadParameter(f"{part!a} is not a page or a range. Write it as 1,4-6 or 7-.", param_hint="--pages")
    first = int(match[1])
    last = int(match[3] or max(first, page_count)) if match[2] else first
    if last < first:
        raise typer.BadParameter(f"{part} runs backwards.", param_hint="--pages")
    if not 1 <= first <= page_count:
        raise typer.BadParameter(f"There is no page {first}: the last is {page_count}.", param_hint="--pages")
    return range(first, min(last, page_count) + 1)
