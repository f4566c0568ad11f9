"""citeloom inspect."""

import io
import sys
from pathlib import Path
from typing import Annotated

import typer

from citeloom_cli.options import AsJson
from citeloom_cli.output import announce, say, say_json
from citeloom_common.errors import CannotStart
from citeloom_common.settings import Settings, load_settings
from citeloom_domain.errors import BadInput
from citeloom_domain.parsed import ParsedDocument
from citeloom_tools.inspection.report import Report
from citeloom_tools.inspection.selection import choose_pages, data_on_pages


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
    from citeloom_tools.inspection.findings import findings_for, findings_lines

    settings = load_settings(ocr=ocr)
    document = read_locally(file, settings)
    chosen = choose_pages(pages, document.page_count)
    if draw:
        from citeloom_tools.inspection.drawing import draw_pages

        for image in draw_pages(file, document, chosen, draw):
            announce(f"Wrote {image}")
    report = Report(document, frozenset(chosen))
    findings = findings_for(report, settings)
    if as_json:
        say_json(data_on_pages(report) | {"findings": findings.model_dump(mode="json")})
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A document may hold any character, and the terminal's encoding may not.
        sys.stdout.reconfigure(errors="backslashreplace")
    details = (report.blocks() if blocks else []) + (report.chunks() if chunks else [])
    say("\n".join(report.overview() + findings_lines(findings) + details + report.warnings()).rstrip())


def read_locally(file: Path, settings: Settings) -> ParsedDocument:
    from citeloom_parser.notices import explain_missing_ocr, needs_ocr
    from citeloom_parser.pdf.ocr.program import prepare_ocr
    from citeloom_parser.readers import read_file

    if not file.is_file():
        raise BadInput(f"{file} is a pipe or a device. Save it as a file first.", code="unreadable_file")
    document = read_file(file, file.name, max_pages=settings.max_pages)
    if needs_ocr(document):
        try:
            ocr = prepare_ocr(settings)
        except CannotStart as error:
            explain_missing_ocr(document, error.message)
        else:
            announce("Some pages need OCR, which takes a few seconds each.")
            return read_file(file, file.name, max_pages=settings.max_pages, ocr=ocr)
    return document
