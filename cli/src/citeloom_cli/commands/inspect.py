"""citeloom inspect."""

import io
import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from citeloom_cli.options import AsJson
from citeloom_cli.output import say, say_json
from citeloom_common.process.terminal import announce
from citeloom_common.settings import load_settings
from citeloom_tools.inspection.report import DocumentReport, data_on_pages

_RANGE = re.compile(r"(\d{1,9})(?:\s*([-–])\s*(\d{1,9})?)?")


def inspect(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="The file to read.")],
    pages: Annotated[str | None, typer.Option(help="Show only these pages, such as 1,4-6.")] = None,
    blocks: Annotated[bool, typer.Option("--blocks", help="Also show the text, block by block.")] = False,
    chunks: Annotated[bool, typer.Option("--chunks", help="Also show the chunks that would be searched.")] = False,
    draw: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Write page images with boxes drawn.")] = None,
    ocr: Annotated[bool | None, typer.Option("--ocr/--no-ocr", help="Whether to read scanned pages.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show what is read from a file. Needs no server, and stores nothing."""
    # The readers take seconds to import.
    from citeloom_parser.offline import read_locally
    from citeloom_tools.inspection.findings import findings_for, findings_lines

    settings = load_settings(ocr=ocr)
    document = read_locally(file, settings)
    chosen = _choose_pages(pages, document.page_count)
    if draw:
        from citeloom_tools.inspection.page_images import draw_pages

        for image in draw_pages(file, document, chosen, draw):
            announce(f"Wrote {image}")
    report = DocumentReport(document, frozenset(chosen))
    findings = findings_for(report, settings)
    if as_json:
        say_json(data_on_pages(report) | {"findings": findings.model_dump(mode="json")})
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A document may hold any character, and the terminal's encoding may not.
        sys.stdout.reconfigure(errors="backslashreplace")
    details = (report.blocks() if blocks else []) + (report.chunks() if chunks else [])
    say("\n".join(report.overview() + findings_lines(findings) + details + report.warnings()).rstrip())


def _choose_pages(wanted: str | None, page_count: int) -> list[int]:
    if wanted is None:
        return list(range(1, page_count + 1))
    return sorted({page for part in wanted.split(",") for page in _pages(part.strip(), page_count)})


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
