"""citeloom inspect."""

from pathlib import Path
from typing import Annotated

import typer

from citeloom_cli.options import AsJson
from citeloom_cli.output import announce, say_json
from citeloom_common.settings import load_settings


def inspect(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="The file to read.")],
    pages: Annotated[str | None, typer.Option(help="Show only these pages, such as 1,4-6.")] = None,
    draw: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Write page images with boxes drawn.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show what is read from a file. Needs no server, and stores nothing."""
    from citeloom_cli.inspection.drawing import draw_pages
    from citeloom_cli.inspection.selection import choose_pages
    from citeloom_parser.reading import read_file

    document = read_file(file, file.name, max_pages=load_settings().max_pages)
    chosen = choose_pages(pages, document.page_count)
    if draw:
        for image in draw_pages(file, document, chosen, draw):
            announce(f"Wrote {image}")
    if as_json:
        say_json(document.model_dump(mode="json"))
